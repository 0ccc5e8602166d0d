// Parts that stand on a plate. Each has something on one side only, which makes it chiral.

#include "synthetic/workshop.h"

#include <algorithm>

namespace shapeseek::synthetic {
namespace {

Outline rectangle(double x0, double y0, double x1, double y1) {
  return {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}};
}

// Round holes and slots on a grid over the box, with some left out.
std::vector<Outline> holePattern(Workshop& shop, const Point2& low, const Point2& high) {
  const int columns = shop.count(1, 2);
  const int rows = shop.count(1, 2);
  const Point2 cell = (high - low).cwiseQuotient(Point2(columns, rows));
  const double radius = std::min(cell.minCoeff() * shop.between(0.16, 0.3), 14.0);
  const Point2 slot(shop.chance(0.3) ? 0.4 * cell.x() : radius, radius);
  std::vector<Outline> holes;
  for (int i = 0; i < rows * columns; ++i) {
    const int row = i / columns;
    const Point2 centre = low + cell.cwiseProduct(Point2(i % columns + 0.5, row + 0.5));
    const Point2 a = centre - slot;
    const Point2 b = centre + slot;
    if (i == 0 || shop.chance(0.8))
      holes.push_back(
          rounded(rectangle(a.x(), a.y(), b.x(), b.y()), radius, shop.options.segments));
  }
  return holes;
}

// A leg of a bracket, from x = 0 to `length`, whose far end narrows on one side.
Outline bracketLeg(Workshop& shop, double length, double width) {
  const double end = width * shop.between(0.72, 1);
  return rounded({{0, 0}, {length, 0}, {length, end}, {0, width}}, shop.between(1, 4),
                 shop.options.segments);
}

}  // namespace

void makeBracket(Workshop& shop) {
  const double length = shop.between(55, 140);
  const double width = shop.between(40, 100);
  const double height = shop.between(35, 110);
  const double thickness = shop.between(4, 11);
  const double angle = kHalfTurn * (shop.chance(0.7) ? 0.5 : shop.between(0.55, 0.75));
  const double rib = shop.between(0.35, 0.7);

  const Outline base = bracketLeg(shop, length, width);
  const auto base_holes =
      holePattern(shop, {2 * thickness, 1.5 * thickness}, {length, 0.72 * width});
  shop.addMainPlate(base, base_holes, thickness,
                    {rectangle(-1, -1, 1.5 * thickness, width + 1),
                     rectangle(-1, -1, length + 1, 1.5 * thickness)});

  const Pose upright(Eigen::AngleAxisd(-angle, Eigen::Vector3d::UnitY()));
  const Outline leg = bracketLeg(shop, height, width);
  shop.add(extrude(leg, holePattern(shop, {thickness, 1.5 * thickness}, {height, 0.72 * width}),
                   -thickness, 0),
           upright);
  const Outline gusset{{1, 1}, {rib * length, 1}, polar(1.3 * rib * height, angle) + Point2(1, 0)};
  shop.add(extrude(gusset, {}, -1.4 * thickness, -0.4 * thickness), along({0, -1, 0}, {0, 0, 0}));
  if (shop.chance(0.5)) {  // A lip, which makes a Z or a C of the L.
    const double lip = shop.between(15, 45) * (shop.chance(0.5) ? 1 : -1);
    shop.add(extrude(rectangle(height - thickness, 2, height + 0.1, 0.7 * width), {},
                     std::min(lip, -thickness / 2), std::max(lip, -thickness / 2)),
             upright);
  }
}

void makeLever(Workshop& shop) {
  const double thickness = shop.between(6, 16);
  const double hub = shop.between(15, 26);
  const int arms = shop.count(2, 3);
  Outline corners;
  std::vector<Outline> holes{shop.disc({0, 0}, hub * shop.between(0.3, 0.6))};
  std::vector<Outline> covered{shop.disc({0, 0}, 0.85 * hub)};
  shop.add(extrude(covered[0], holes, 0.1, thickness + shop.between(8, 30)));
  const double longest = shop.between(75, 135);
  double angle = 0;
  for (int arm = 0; arm < arms; ++arm) {
    const double length = longest * (arm == 0 ? 1 : shop.between(0.5, 0.8));
    const double eye = hub * shop.between(0.55, 0.8);
    const double gap = arm + 1 == arms ? kFullTurn - angle : kHalfTurn * shop.between(0.45, 0.8);
    const Eigen::Rotation2Dd turn(angle);
    corners.insert(corners.end(),
                   {turn * Point2(length + eye, -eye), turn * Point2(length + eye, eye),
                    polar(1.35 * hub / std::sin(std::min(gap, kHalfTurn) / 2), angle + gap / 2)});
    holes.push_back(shop.disc(polar(length, angle), eye * shop.between(0.3, 0.55)));
    if (arm == 0 || shop.chance(0.5)) {
      covered.push_back(shop.disc(polar(length, angle), 0.85 * eye));
      const double boss = shop.between(4, 25);
      const bool is_below = shop.chance(0.4);
      shop.add(extrude(covered.back(), {holes.back()}, is_below ? -boss : 0.1,
                       thickness + (is_below ? -0.1 : boss)));
    }
    angle += gap;
  }
  shop.addMainPlate(rounded(corners, hub, shop.options.segments), holes, thickness, covered);
}

void makeHousing(Workshop& shop) {
  const double x = shop.between(25, 65);  // Half the length and width of the walls.
  const double y = x * shop.between(0.5, 0.85);
  const double height = shop.between(22, 75);
  const double wall = shop.between(3, 7);
  const double foot = shop.between(14, 26);
  const double corner = y * shop.between(0.15, 0.8);
  const double draft = shop.chance(0.5) ? shop.between(2, 6) : 0;
  const int segments = shop.options.segments;
  const auto outline = [&](double out) {
    return rounded(rectangle(-x - out, -y - out, x + out, y + out), corner, segments);
  };
  shop.add(loft(outline(draft), outline(0), {outline(-wall)}, 0.1, height));

  std::vector<Outline> holes{shop.disc({0, 0}, (y - wall) * shop.between(0.2, 0.7))};
  const double across = shop.chance(0.6) ? 0.6 * y : 0;
  for (const double side : {-1, 1}) {
    holes.push_back(shop.disc({side * (x + 6 + foot / 2), across}, 0.22 * foot));
    if (across > 0)
      holes.push_back(shop.disc({side * (x + 6 + foot / 2), -across}, 0.22 * foot));
  }
  const Outline plate = rectangle(-x - 6 - foot, -y - 7, x + 6 + foot, y + 7);
  const double thickness = shop.between(4, 10);
  shop.addMainPlate(rounded(plate, shop.between(2, 8), segments), holes, thickness,
                    {outline(draft)});

  for (int port = shop.count(1, 2); port > 0; --port) {
    const double radius = std::min(height - thickness, x) * shop.between(0.22, 0.4);
    const double length = shop.between(12, 35);
    const Eigen::Vector3d way = port == 1 ? Eigen::Vector3d(0, 1, 0) : Eigen::Vector3d(-1, 0, 0);
    const Eigen::Vector3d foot_point(port == 1 ? x * shop.between(0.25, 0.5) : wall / 2 - x,
                                     port == 1 ? y - wall : 0, (height + thickness) / 2);
    shop.addSleeve(0.6 * radius, radius, 0, length + wall, along(way, foot_point));
  }
}

}  // namespace shapeseek::synthetic
