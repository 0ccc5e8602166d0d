#include <shapeseek/common/parallel.h>
#include <shapeseek/geometry/segmentation.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace shapeseek {
namespace {

// Whether a good share of either's surfels lie on the tangent plane of one of the other's.
bool continueEachOther(const Surfels& one, const Surfels& other, float reach, float flatness) {
  std::vector<bool> is_paired(one.size() + other.size());
  for (std::size_t i = 0; i < one.size(); ++i) {
    for (std::size_t j = 0; j < other.size(); ++j) {
      const Eigen::Vector3f offset = other.points[j] - one.points[i];
      if (offset.squaredNorm() < reach * reach && one.normals[i].dot(other.normals[j]) > 0.96F &&
          std::abs(offset.dot(one.normals[i] + other.normals[j])) < 2 * flatness)
        is_paired[i] = is_paired[one.size() + j] = true;
    }
  }
  return 4 * static_cast<std::size_t>(std::count(is_paired.begin(), is_paired.end(), true)) >
         is_paired.size();
}

}  // namespace

SurfelGraph::SurfelGraph(const Surfels& surfels, float reach)
    : reach_(reach), neighbours_(surfels.size()) {
  const PointGrid grid(surfels.points, reach);
  parallelBlocks(surfels.size(), 1024, [&](std::size_t begin, std::size_t end) {
    Region found;
    for (std::size_t i = begin; i < end; ++i) {
      grid.within(surfels.points[i], found);
      neighbours_[i] = found;
    }
  });
}

Region SurfelGraph::flood(std::uint32_t seed, Marks& is_open, std::size_t size) const {
  Region region{seed};
  is_open[seed] = 0;
  std::size_t count = 1;
  for (std::size_t next = 0; next < count && count < size; ++next) {
    const Region& neighbours = neighbours_[region[next]];
    if (region.size() < count + neighbours.size())
      region.resize(2 * (count + neighbours.size()));
    for (const std::uint32_t neighbour : neighbours) {
      region[count] = neighbour;
      count += std::exchange(is_open[neighbour], 0);
    }
  }
  region.resize(count);
  std::sort(region.begin(), region.end());
  return region;
}

std::vector<Region> SurfelGraph::components(const Marks& is_open, std::size_t least_size) const {
  Marks is_left = is_open;
  std::vector<Region> regions;
  for (std::uint32_t seed = 0; seed < is_left.size(); ++seed) {
    if (is_left[seed] == 0)
      continue;
    if (Region region = flood(seed, is_left, is_left.size()); region.size() >= least_size)
      regions.push_back(std::move(region));
  }
  std::stable_sort(regions.begin(), regions.end(),
                   [](const Region& a, const Region& b) { return a.size() > b.size(); });
  return regions;
}

Region SurfelGraph::around(std::uint32_t seed, const Marks& is_open, std::size_t size) const {
  Marks is_left = is_open;
  return flood(seed, is_left, size);
}

std::vector<float> SurfelGraph::concavities(const Surfels& surfels) const {
  std::vector<float> bends(surfels.size());
  const auto measure = [&](std::size_t i) {
    // The normals' change over the offset, by least squares: its least eigenvalue is the concave
    // curvature.
    const Eigen::Vector3f& normal = surfels.normals[i];
    const Eigen::Vector3f across = normal.unitOrthogonal();
    Eigen::Matrix<float, 2, 3> tangents;
    tangents << across.transpose(), normal.cross(across).transpose();
    Eigen::Matrix2f offsets = 0.05F * Eigen::Matrix2f::Identity();
    Eigen::Matrix2f changes = Eigen::Matrix2f::Zero();
    for (const std::uint32_t j : neighbours_[i]) {
      const Eigen::Vector2f offset = tangents * (surfels.points[j] - surfels.points[i]) / reach_;
      offsets += offset * offset.transpose();
      changes += tangents * surfels.normals[j] * offset.transpose();
    }
    const Eigen::Matrix2f shape = changes * offsets.inverse();
    bends[i] = (Eigen::Vector2f(shape(0, 0) - shape(1, 1), shape(0, 1) + shape(1, 0)).norm() -
                shape.trace()) /
               2;
  };
  parallelBlocks(surfels.size(), 2048, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      measure(i);
  });
  return bends;
}

std::vector<Region> joinAcrossGaps(const Surfels& surfels, const std::vector<Region>& regions,
                                   float reach) {
  constexpr std::size_t kMostRegions = 48;
  constexpr std::size_t kSurfelsPerProbe = 32;
  std::vector<Surfels> probes;
  for (std::size_t i = 0; i < std::min(regions.size(), kMostRegions); ++i)
    probes.push_back(surfels.subset(regions[i]).first(kSurfelsPerProbe));
  std::vector<std::size_t> groups(probes.size());
  std::iota(groups.begin(), groups.end(), 0);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const std::size_t from = groups[i];
      const std::size_t to = groups[j];
      if (from != to && continueEachOther(probes[i], probes[j], reach, 0.6F * surfels.spacing()))
        std::replace(groups.begin(), groups.end(), from, to);
    }
  }

  std::vector<Region> joined;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (std::count(groups.begin(), groups.end(), group) < 2)
      continue;
    Region& all = joined.emplace_back();
    for (std::size_t i = 0; i < groups.size(); ++i) {
      if (groups[i] == group)
        all.insert(all.end(), regions[i].begin(), regions[i].end());
    }
    std::sort(all.begin(), all.end());
  }
  return joined;
}

}  // namespace shapeseek
