#include <shapeseek/geometry/sampling.h>
#include <shapeseek/geometry/surfels.h>

#include <numeric>

namespace shapeseek {

Eigen::Vector3f Surfels::centre() const {
  return std::accumulate(points.begin(), points.end(), Eigen::Vector3f::Zero().eval()) / size();
}

float Surfels::spread() const {
  const Eigen::Vector3f mean = centre();
  float squares = 0;
  for (const Eigen::Vector3f& point : points)
    squares += (point - mean).squaredNorm();
  return std::sqrt(squares / static_cast<float>(size()));
}

Surfels Surfels::subset(const std::vector<std::uint32_t>& indices) const {
  return {select(points, indices), select(normals, indices),
          area * static_cast<float>(indices.size()) / static_cast<float>(size())};
}

Surfels Surfels::first(std::size_t count) const {
  const auto end = static_cast<std::ptrdiff_t>(std::min(count, size()));
  return {{points.begin(), points.begin() + end}, {normals.begin(), normals.begin() + end}, area};
}

std::vector<std::size_t> coarseToFineOrder(const Surface& surface) {
  constexpr std::size_t kCoarsest = 16;
  std::vector<std::size_t> order(surface.points.size());
  std::iota(order.begin(), order.end(), 0);

  // Each round moves a sparser subset of the last round's subset to the front.
  std::size_t front = order.size();
  for (float distance = surface.spacing; front > kCoarsest && distance < surface.radius;
       distance *= M_SQRT2) {
    const std::vector<std::size_t> last(order.begin(),
                                        order.begin() + static_cast<std::ptrdiff_t>(front));
    const std::vector<std::size_t> kept =
        spreadSubset(select(surface.points, last), distance,
                     surface.normals.empty() ? Points() : select(surface.normals, last));
    front = kept.size();
    for (std::size_t i = 0, next_kept = 0, next_dropped = front; i < last.size(); ++i)
      order[next_kept < front && kept[next_kept] == i ? next_kept++ : next_dropped++] = last[i];
  }
  return order;
}

Surfels coarseToFine(const Surface& surface) {
  const std::vector<std::size_t> order = coarseToFineOrder(surface);
  return {select(surface.points, order), select(surface.normals, order),
          static_cast<float>(order.size()) * surface.spacing * surface.spacing};
}

PointColumns::PointColumns(const Points& points, std::size_t count, float filler)
    : PointColumns(count, filler) {
  for (std::size_t i = 0; i < count; ++i)
    set(i, points[i]);
}

}  // namespace shapeseek
