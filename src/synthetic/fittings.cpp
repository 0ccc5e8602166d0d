// Elbows, tees, branches and crosses of pipe.

#include "synthetic/workshop.h"

namespace shapeseek::synthetic {
namespace {

// A collar, nut, flange or barb. The pipe runs up the z axis of `end`, and stops at its zero.
void addPipeEnd(Workshop& shop, const Pose& end, double radius, double bore) {
  const double length = shop.between(8, 20);
  const double outer = radius + shop.between(3, 8);
  const int kind = shop.count(0, 3);
  if (kind == 0) {
    shop.addSleeve(bore, outer, -length, 0.1, end);
  } else if (kind == 1) {
    shop.add(extrude(circle({0, 0}, 1.15 * outer, 6), {shop.disc({0, 0}, bore)}, -length, 0.1),
             end);
  } else if (kind == 2) {
    std::vector<Outline> holes = shop.boltCircle(shop.count(3, 6), outer + 6, 3.5);
    holes.push_back(shop.disc({0, 0}, bore));
    shop.add(extrude(shop.disc({0, 0}, outer + 13), holes, -0.5 * length, 0.1), end);
  } else {
    shop.addTurned({{bore, -length},
                    {outer, -length},
                    {radius, 0},
                    {outer, 0},
                    {radius, length},
                    {bore, length}},
                   end);
  }
}

}  // namespace

void makeFitting(Workshop& shop) {
  const double radius = shop.between(11, 27);
  const double bore = radius * shop.between(0.65, 0.85);
  const double inlet = radius + shop.between(22, 65);
  const double outlet = radius + shop.between(15, 55);
  const double bend_radius = radius * shop.between(1.3, 2.2);
  const double bend = shop.chance(0.7) ? kHalfTurn * shop.between(0.15, 0.6) : 0;

  // Up the z axis to zero, then bent towards x.
  std::vector<Eigen::Vector3d> path{{0, 0, -inlet}, {0, 0, -1}};
  const int steps = bend == 0 ? 0 : shop.options.segments / 4;
  for (int step = 0; step <= steps; ++step) {
    const double angle = step == 0 ? 0 : bend * step / steps;
    path.emplace_back(bend_radius * (1 - std::cos(angle)), 0, bend_radius * std::sin(angle));
  }
  const Eigen::Vector3d way_out(std::sin(bend), 0, std::cos(bend));
  const Eigen::Vector3d corner = path.back();
  path.insert(path.end(), {corner + way_out, corner + outlet * way_out});
  shop.add(tube(path, radius, bore, shop.options.segments));
  addPipeEnd(shop, along({0, 0, -1}, path.front()), radius, bore);
  addPipeEnd(shop, along(way_out, path.back()), radius, bore);

  const int branches = bend == 0 ? shop.count(1, 2) : shop.count(0, 1);
  for (int branch = 0; branch < branches; ++branch) {
    const double size = radius * shop.between(0.55, 0.95);
    const double length = radius + shop.between(30, 60);
    const double rise = shop.chance(0.4) ? shop.between(0.3, 0.9) : 0;
    const Point2 side = polar(1, branch == 0 ? kHalfTurn : kHalfTurn / 2 * shop.count(0, 1));
    const Eigen::Vector3d way = Eigen::Vector3d(side.x(), side.y(), rise).normalized();
    shop.addSleeve(0.75 * size, size, 0, length, along(way, {0, 0, 0}));
    addPipeEnd(shop, along(way, length * way), size, 0.75 * size);
  }
}

}  // namespace shapeseek::synthetic
