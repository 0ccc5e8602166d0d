// Parts that are built around one axis.

#include "synthetic/workshop.h"

#include <algorithm>

namespace shapeseek::synthetic {
namespace {

Outline toothedOutline(int teeth, double root, double tip, double lean) {
  Outline outline;
  for (int tooth = 0; tooth < teeth; ++tooth) {
    for (const auto& [radius, phase] :
         {std::pair(root, 0.0), {tip, 0.18 + lean}, {tip, 0.42 + lean}, {root, 0.62}})
      outline.push_back(polar(radius, kFullTurn * (tooth + phase) / teeth));
  }
  return outline;
}

// Adds a step to a profile that runs up the outside, with chamfers or a taper.
void addStep(Outline& profile, double radius, double length, double end_radius) {
  const double z = profile.back().y();
  const double chamfer = 0.08 * std::min(radius, length);
  profile.insert(profile.end(), {{radius - chamfer, z},
                                 {radius, z + chamfer},
                                 {end_radius, z + length - chamfer},
                                 {end_radius - chamfer, z + length}});
}

void addBoltHead(Workshop& shop, double shank) {
  const double radius = shank * shop.between(1.5, 2.3);
  const double height = shank * shop.between(0.9, 1.9);
  const int kind = shop.count(0, 4);
  if (kind <= 1) {  // A hexagon or a square.
    shop.add(extrude(circle({0, 0}, radius, kind == 0 ? 6 : 4), {}, -height, 0));
  } else if (kind == 2) {  // A socket.
    shop.add(extrude(shop.disc({0, 0}, radius), {circle({0, 0}, 0.6 * radius, 6)}, -height, 0));
    shop.addSleeve(0, 0.7 * radius, -0.2 * height, 0.1);
  } else if (kind == 3) {  // An eye.
    shop.addSleeve(0.8 * radius, 1.4 * radius, -0.6 * shank, 0.6 * shank,
                   along({1, 0, 0}, {0, 0, -1.1 * radius}));
  } else {  // Wings.
    const double span = radius * shop.between(1.5, 2.4);
    const Outline wings{{-shank, 0},        {-span, -height},      {-span, -2.4 * height},
                        {0, -0.9 * height}, {span, -2.4 * height}, {span, -height},
                        {shank, 0}};
    shop.add(extrude(rounded(wings, shank / 2, shop.options.segments), {}, -shank / 3, shank / 3),
             along({0, -1, 0}, {0, 0, 0}));
    shop.addSleeve(0, 1.2 * shank, -height, 0.1);
  }
  if (shop.chance(0.5))
    shop.addSleeve(0, radius * shop.between(1.05, 1.5), -0.1, 0.3 * shank);
}

}  // namespace

void makeGear(Workshop& shop) {
  const double tip = shop.between(35, 95);
  const int teeth = shop.count(9, 30);
  const double root = tip * (1 - shop.between(1.8, 3.0) / (teeth + 2));
  const double lean = shop.chance(0.25) ? 0.19 : 0;  // A ratchet.
  const double thickness = shop.between(8, 30);
  const double bore = root * shop.between(0.1, 0.22);
  const double hub = bore + root * shop.between(0.1, 0.22);
  const int windows = shop.chance(0.7) ? shop.count(3, 6) : 0;
  const double pitch = (hub + root) / 2;
  const double window = std::min((root - hub) / 2, 2 * pitch / 6) * shop.between(0.45, 0.8);
  std::vector<Outline> holes = shop.boltCircle(windows, pitch, window);
  holes.push_back(shop.disc({0, 0}, bore));
  const double above = thickness + shop.between(3, 35);
  const double below = shop.chance(0.4) ? -shop.between(3, 15) : 0.1;
  shop.addMainPlate(toothedOutline(teeth, root, tip, lean), holes, thickness,
                    {shop.disc({0, 0}, hub)});
  if (shop.chance(0.35)) {  // A pinion in place of a plain hub.
    shop.add(extrude(toothedOutline(shop.count(7, 12), 0.7 * hub + 0.3 * bore, hub, 0),
                     {holes.back()}, below, above));
  } else {
    shop.addSleeve(bore, hub, below, above);
  }
}

void makeFlange(Workshop& shop) {
  const double radius = shop.between(38, 100);
  const double thickness = shop.between(6, 22);
  const int bolts = shop.count(3, 8);
  const double neck = radius * shop.between(0.28, 0.52);
  const double bore = neck * shop.between(0.45, 0.8);
  std::vector<Outline> holes =
      shop.boltCircle(bolts, 0.76 * radius, radius * shop.between(0.06, 0.11));
  holes.push_back(shop.disc({0, 0}, bore));
  const Outline outline =
      shop.chance(0.5)
          ? shop.disc({0, 0}, radius)
          : rounded(circle({0, 0}, radius * (0.76 + 0.22 / std::cos(kHalfTurn / bolts)), bolts),
                    0.22 * radius, shop.options.segments);
  shop.addMainPlate(outline, holes, thickness, {shop.disc({0, 0}, neck)});
  Outline profile{{bore, shop.chance(0.5) ? -shop.between(2, 12) : 0.1}};
  addStep(profile, neck, thickness - profile[0].y() + shop.between(2, 15), neck);
  for (int step = shop.count(1, 3); step > 0; --step) {
    const double start = bore + (neck - bore) * shop.between(0.45, 1);
    const double end = shop.chance(0.4) ? bore + (neck - bore) * shop.between(0.45, 1) : start;
    addStep(profile, start, shop.between(6, 30), end);
  }
  profile.emplace_back(bore, profile.back().y());
  shop.addTurned(profile);
}

void makeBolt(Workshop& shop) {
  const double shank = shop.between(7, 17);
  const double length = shop.between(45, 170);
  const double plain = length * shop.between(0.1, 0.6);
  const double pitch = shank * shop.between(0.4, 0.7);
  Outline profile{{0, 0}};
  const double shoulder = shop.chance(0.4) ? shank * shop.between(1.15, 1.4) : shank;
  addStep(profile, shoulder, plain, shoulder);
  while (profile.back().y() < length) {
    const double z = profile.back().y();
    profile.insert(profile.end(), {{shank, z + pitch / 2}, {shank - 0.45 * pitch, z + pitch}});
  }
  profile.emplace_back(0, profile.back().y());
  shop.addTurned(profile);
  addBoltHead(shop, shank);
  if (shop.chance(0.5)) {  // A nut.
    const double z = shop.between(plain, length - shank);
    shop.add(extrude(circle({0, 0}, shank * shop.between(1.7, 2.1), 6), {}, z, z + 1.3 * shank));
  }
}

void makeShaft(Workshop& shop) {
  const double girth = shop.between(14, 36);
  const double bore = shop.chance(0.3) ? 0.25 * girth : 0;
  Outline profile{{bore, 0}};
  const int steps = shop.count(3, 7);
  const double length = shop.between(90, 220);
  for (int step = 0; step < steps; ++step) {
    const double radius = girth * shop.between(0.4, 1);
    const double end = shop.chance(0.2) ? girth * shop.between(0.4, 1) : radius;
    const double z0 = profile.back().y();
    const double span = length / steps * shop.between(0.45, 1.45);
    addStep(profile, radius, span, end);
    const int extra = shop.count(0, 7);
    if (extra == 0) {  // A key.
      shop.add(extrude({{0.3 * girth, -3}, {radius + 5, -3}, {radius + 5, 3}, {0.3 * girth, 3}}, {},
                       z0 + 0.15 * span, z0 + 0.85 * span));
    } else if (extra == 1) {  // Splines.
      shop.add(extrude(toothedOutline(shop.count(6, 12), radius + 1, radius + 6, 0),
                       {shop.disc({0, 0}, 0.3 * girth)}, z0 + 0.1 * span, z0 + 0.9 * span));
    } else if (extra == 2) {  // A cam.
      shop.add(extrude(shop.disc({0.5 * radius, 0}, 1.4 * radius), {shop.disc({0, 0}, 0.3 * girth)},
                       z0 + 0.2 * span, z0 + 0.8 * span));
    }
  }
  profile.emplace_back(bore, profile.back().y());
  shop.addTurned(profile);
}

void makeHandwheel(Workshop& shop) {
  const double radius = shop.between(40, 105);
  const double rim = shop.between(5, 12);
  const double dish = shop.chance(0.7) ? radius * shop.between(0.1, 0.45) : 0;
  const double hub = shop.between(10, 20);
  const double hub_length = shop.between(8, 22);
  const int segments = shop.options.segments;
  shop.addTurned(circle({radius, dish}, rim, shop.chance(0.6) ? segments / 2 : 4));
  shop.addSleeve(hub * shop.between(0.3, 0.6), hub, -hub_length, hub_length);
  const double spoke = rim * shop.between(0.5, 0.7);
  for (const Point2& way : circle({0, 0}, 1, shop.count(2, 7))) {
    shop.add(tube(
        {{0.7 * hub * way.x(), 0.7 * hub * way.y(), 0}, {radius * way.x(), radius * way.y(), dish}},
        spoke, 0, segments / 2));
  }
  if (shop.chance(0.5)) {  // A crank.
    const double grip = shop.between(6, 12);
    const double length = shop.between(25, 65);
    shop.addTurned({{0, 0},
                    {4, 0},
                    {4, 0.3 * length},
                    {grip, 0.7 * length},
                    {0.7 * grip, length},
                    {0, length}},
                   along({0, 0, 1}, {radius, 0, dish}));
  }
}

}  // namespace shapeseek::synthetic
