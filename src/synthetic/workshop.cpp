#include "synthetic/workshop.h"

#include <algorithm>

namespace shapeseek::synthetic {
namespace {

// The distance from the outline: positive inside it, negative outside.
double depthIn(const Outline& outline, const Point2& point) {
  double nearest = std::numeric_limits<double>::infinity();
  bool is_inside = false;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point2 a = outline[i] - point;
    const Point2 b = outline[(i + 1) % outline.size()] - point;
    const Point2 edge = b - a;
    nearest = std::min(nearest,
                       (a + std::clamp(-a.dot(edge) / edge.squaredNorm(), 0.0, 1.0) * edge).norm());
    if ((a.y() > 0) != (b.y() > 0) && a.x() > a.y() * edge.x() / edge.y())
      is_inside = !is_inside;
  }
  return is_inside ? nearest : -nearest;
}

}  // namespace

std::vector<Outline> Workshop::boltCircle(int holes, double pitch_radius,
                                          double hole_radius) const {
  std::vector<Outline> outlines;
  for (const Point2& centre : circle({0, 0}, pitch_radius, holes))
    outlines.push_back(disc(centre, hole_radius));
  return outlines;
}

void Workshop::addMainPlate(const Outline& outline, std::vector<Outline> holes, double thickness,
                            const std::vector<Outline>& covered) {
  if (options.extra_hole) {
    Eigen::AlignedBox2d box;
    for (const Point2& corner : outline)
      box.extend(corner);
    Random spots(0);  // Not the part's own, whose other dimensions must stay.
    Point2 best = box.center();
    double most_room = 0;
    for (int attempt = 0; attempt < 500; ++attempt) {
      const Point2 share{spots.uniform(), spots.uniform()};
      const Point2 spot = box.min() + box.sizes().cwiseProduct(share);
      double room = depthIn(outline, spot);
      for (const Outline& other : holes)
        room = std::min(room, -depthIn(other, spot));
      for (const Outline& other : covered)
        room = std::min(room, -depthIn(other, spot));
      if (room > most_room) {
        best = spot;
        most_room = room;
      }
    }
    holes.push_back(disc(best, std::min(0.75 * most_room, 0.06 * box.diagonal().norm())));
  }
  add(extrude(outline, holes, 0, thickness));
}

}  // namespace shapeseek::synthetic
