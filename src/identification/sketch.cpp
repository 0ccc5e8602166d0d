#include "identification/sketch.h"

#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/sampling.h>

namespace shapeseek::multiscale {
namespace {

// The consensus takes time with the square of this. More matches are mostly wrong ones.
constexpr std::size_t kMostMatches = 192;

// A point of a box, in 11, 11 and 10 bits.
constexpr std::array<float, 3> kPlaceSteps{2047, 2047, 1023};

std::uint32_t packPlace(const Eigen::Vector3f& point, float radius) {
  std::uint32_t bits = 0;
  for (int axis = 0; axis < 3; ++axis)
    bits |= std::lround((0.5F + 0.5F * point[axis] / radius) * kPlaceSteps[axis]) << (11U * axis);
  return bits;
}

Eigen::Vector3f unpackPlace(std::uint32_t bits, float radius) {
  Eigen::Vector3f point;
  for (int axis = 0; axis < 3; ++axis)
    point[axis] =
        radius * (static_cast<float>((bits >> (11U * axis)) & 2047U) * (2 / kPlaceSteps[axis]) - 1);
  return point;
}

Eigen::Vector2f foldedOut(const Eigen::Vector2f& at) {
  return {std::copysign(1 - std::abs(at.y()), at.x()), std::copysign(1 - std::abs(at.x()), at.y())};
}

std::vector<PackedDirection> packDirections(const Points& directions) {
  std::vector<PackedDirection> packed;
  for (const Eigen::Vector3f& direction : directions) {
    const Eigen::Vector2f at = direction.head<2>() / direction.lpNorm<1>();
    const Eigen::Array2f steps = (127 * (direction.z() < 0 ? foldedOut(at) : at)).array().round();
    packed.push_back({static_cast<std::int8_t>(steps.x()), static_cast<std::int8_t>(steps.y())});
  }
  return packed;
}

Eigen::Vector3f unpackDirection(const PackedDirection& packed) {
  const float u = static_cast<float>(packed[0]) / 127;
  const float v = static_cast<float>(packed[1]) / 127;
  const float z = 1 - std::abs(u) - std::abs(v);
  const float fold = 0.5F * (std::abs(z) - z);
  const Eigen::Vector3f direction(u - std::copysign(fold, u), v - std::copysign(fold, v), z);
  return direction * (1 / direction.norm());
}

}  // namespace

Records Sketch::pack(const Surfels& model, const std::vector<Level>& levels) {
  const Surfels surface = model.first(kSurfels);
  float radius = 0;
  for (const Eigen::Vector3f& point : surface.points)
    radius = std::max(radius, point.norm());
  std::vector<std::uint32_t> places;
  for (const Eigen::Vector3f& point : surface.points)
    places.push_back(packPlace(point, radius));

  ByteWriter writer;
  writer.write(radius);
  writer.write(surface.area);
  writer.write(places);
  writer.write(packDirections(surface.normals));
  std::vector<WordList> lists;
  for (const Level& level : levels) {
    writer.write(packDirections(level.axes));
    lists.push_back(level.list);
  }
  Records records = InvertedFile::pack(lists, kRecordPrefix);
  records.emplace(kSketchKind, writer.take());
  return records;
}

Sketch::Sketch(const Collection& models, std::size_t model, std::size_t points) {
  const Bytes record = models.record(model, kSketchKind);
  ByteReader reader(record);
  Surfels surface;
  const auto radius = reader.read<float>();
  surface.area = reader.read<float>();
  const auto places = reader.readVector<std::uint32_t>();
  const auto normals = reader.readVector<PackedDirection>();
  checkRecord(std::isnormal(radius) && std::isnormal(surface.area) && radius > 0 &&
              surface.area > 0 && !places.empty() && normals.size() == places.size());
  surface.points.resize(std::min(places.size(), points));
  surface.normals.resize(surface.size());
  for (std::size_t i = 0; i < surface.size(); ++i) {
    surface.points[i] = unpackPlace(places[i], radius);
    surface.normals[i] = unpackDirection(normals[i]);
  }

  for (auto& [level, codes] : InvertedFile::codesOf(models, model, kRecordPrefix)) {
    const Features& features =
        levels_[level] = {reader.readVector<PackedDirection>(), std::move(codes)};
    checkRecord(features.axes.size() == features.codes.size() &&
                features.axes.size() <= surface.size());
  }
  box_ = PrincipalBox(surface);
  surface_ = SurfelList(std::move(surface));
}

std::vector<PlaceMatch> Sketch::match(const Surfels& scan, const std::vector<Level>& levels,
                                      int lift, float scale) const {
  std::vector<PlaceMatch> matches;
  std::vector<int> nearness;
  for (const Level& level : levels) {
    const auto own = levels_.find(level.list.level + lift);
    if (own == levels_.end())
      continue;
    const Features& features = own->second;
    // The nearest keypoint is some way off, and a wide support is vague about its place.
    const float slack =
        0.03F * radiusOf(static_cast<float>(own->first)) +
        0.3F * std::sqrt(surface_.surfels().area / static_cast<float>(features.axes.size()));
    const std::vector<CodeTable::Hit> hits = features.codes.nearest(level.list.codes);
    for (std::size_t i = 0; i < hits.size(); ++i) {
      matches.push_back({scale * scan.points[i], level.axes[i],
                         surface_.surfels().points[hits[i].index],
                         unpackDirection(features.axes[hits[i].index]), slack});
      nearness.push_back(-static_cast<int>(hits[i].distance));
    }
  }
  const int farthest =
      quantile(nearness, std::max(0., 1 - static_cast<double>(kMostMatches) /
                                              static_cast<double>(matches.size() + 1)));
  std::size_t kept = 0;
  for (std::size_t i = 0; i < matches.size() && kept < kMostMatches; ++i) {
    matches[kept] = matches[i];
    kept += nearness[i] >= farthest ? 1 : 0;
  }
  matches.resize(kept);
  return matches;
}

}  // namespace shapeseek::multiscale
