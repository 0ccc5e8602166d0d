#include "objects.h"

#include <shapeseek/synthetic/parts.h>

#include "search/stock_shapes.h"
#include "synthetic/solids.h"

namespace shapeseek::train {
namespace {

using synthetic::append;
using synthetic::circle;
using synthetic::kFullTurn;
using synthetic::Point2;

// A convex section, scaled by each (factor, z) of a closed profile in turn.
Shape sweep(const Outline& section, const Outline& profile) {
  Shape mesh = synthetic::revolve(profile, static_cast<int>(section.size()));
  for (std::size_t i = 0; i < mesh.points.size(); ++i) {
    mesh.points[i].head<2>() =
        (profile[i / section.size()].x() * section[i % section.size()]).cast<float>();
  }
  return mesh;
}

Outline rectangle(double width, double depth) {
  return {{width, depth}, {-width, depth}, {-width, -depth}, {width, -depth}};
}

Outline drawSection(Random& random, const Finish& finish) {
  const float kind = random.uniform();
  const double depth = random.logUniform(0.2F, 1);
  const double corner = depth * random.logUniform(0.02F, 0.9F);
  const int sides = std::array{3, 5, 6, 6, 6, 8}[random.below(6)];
  if (kind < 0.45F)
    return circle({0, 0}, 1, finish.segments);
  const Outline corners = kind < 0.88F ? rectangle(1, depth) : circle({0, 0}, 1, sides);
  return finish.has_details || corner > 0.15 ? synthetic::rounded(corners, corner, finish.segments)
                                             : corners;
}

// Boxes, cans and prisms.
Shape makePackage(Random& random, const Finish& finish) {
  const Outline section = drawSection(random, finish);
  const double height = random.logUniform(0.5F, 6);
  const double detail = finish.has_details ? 1 : 0;
  const double bevel = detail * random.logUniform(0.01F, 0.08F);
  const double bulge = detail * random.uniform(-0.015F, 0.03F);
  const double taper = random.uniform() < 0.15F ? random.uniform(0.7F, 1) : 1;
  const double lid = random.uniform() < 0.35F ? detail * random.uniform(0.02F, 0.12F) : 0;
  return sweep(section, {{0, lid},
                         {taper * (0.92 - bevel), lid},
                         {taper * (0.999 - bevel), 0},
                         {taper, bevel},
                         {(1 + taper) / 2 + bulge, height / 2},
                         {1, height - bevel},
                         {0.999 - bevel, height},
                         {0.92 - bevel, height - lid},
                         {0, height - lid}});
}

// Bottles, pins and screws: a stack of straight and conical steps, perhaps bored.
Shape makeTurned(Random& random, const Finish& finish) {
  const Outline section =
      random.uniform() < 0.6F ? circle({0, 0}, 1, finish.segments) : drawSection(random, finish);
  const double bore = random.uniform() < 0.3F ? random.uniform(0.15F, 0.4F) : 0;
  const double length = random.logUniform(0.3F, 3);
  Outline profile{{bore, 0}, {1, 0}};
  for (std::size_t steps = 2 + random.below(3); steps > 0; --steps) {
    const double top = profile.back().y() + length * random.logUniform(0.2F, 2);
    const double shoulder = random.uniform() < 0.5F ? 0 : random.uniform(0.05F, 0.8F);
    profile.emplace_back(profile.back().x(), top);
    if (steps > 1)
      profile.emplace_back(random.uniform(0.45F, 1), top + shoulder);
  }
  profile.emplace_back(bore, profile.back().y());
  return sweep(section, profile);
}

// Washers, nuts, rings and sleeves.
Shape makeRing(Random& random, const Finish& finish) {
  const Outline outside = circle({0, 0}, 1, random.uniform() < 0.3F ? 6 : finish.segments);
  const Outline bore = circle({0, 0}, random.uniform(0.3F, 0.8F), finish.segments);
  return synthetic::extrude(outside, {bore}, 0, random.logUniform(0.08F, 1.5F));
}

// Bowls, cups and mugs.
Shape makeVessel(Random& random, const Finish& finish) {
  const double height = random.logUniform(0.5F, 2.8F);
  const double foot = random.uniform(0.4F, 1);
  const double wall = random.uniform(0.03F, 0.12F);
  const double belly = foot + 0.7 * (1 - foot);
  Shape mesh = synthetic::revolve({{0, 0},
                                   {foot, 0},
                                   {belly, 0.4 * height},
                                   {1, height},
                                   {1 - wall, height},
                                   {belly - wall, 0.4 * height},
                                   {foot - wall, wall},
                                   {0, wall}},
                                  finish.segments);
  if (height > 1.3 && random.uniform() < 0.6F) {
    std::vector<Eigen::Vector3d> path;
    for (int step = -4; step <= 4; ++step) {
      const Point2 at = synthetic::polar(0.3 * height, step * kFullTurn / 16);
      path.emplace_back(belly + at.x(), 0, 0.6 * height + at.y());
    }
    append(mesh, synthetic::tube(path, 0.12, 0, 12));
  }
  return mesh;
}

// Straight and bent pipes, with or without sockets.
Shape makePipe(Random& random, const Finish& finish) {
  const double bend = std::array{0., 0., 0.125, 0.25, 0.25}[random.below(5)] * kFullTurn;
  const double arm = random.logUniform(1, 4);
  const double bore = random.uniform(0.65F, 0.9F);
  const double socket = random.uniform() < 0.5F ? random.uniform(1.04F, 1.25F) : 0;
  const double radius = random.uniform(1.02F, 2);
  std::vector<Eigen::Vector3d> path{{0, 0, -arm}, {0, 0, -0.01}};
  for (int step = 1; step <= 6 && bend > 0; ++step)
    path.emplace_back(radius * (1 - std::cos(bend * step / 6)), 0,
                      radius * std::sin(bend * step / 6));
  const Eigen::Vector3d way_out(std::sin(bend), 0, std::cos(bend));
  const Eigen::Vector3d corner = path.back();
  path.insert(path.end(), {corner + 0.01 * way_out, corner + arm * way_out});
  Shape mesh = synthetic::tube(path, 1, bore, finish.segments);
  if (socket > 0) {
    const Shape sleeve = synthetic::revolve(
        {{1, 0}, {socket, 0}, {socket, 0.8 * arm}, {1, 0.8 * arm}}, finish.segments);
    append(mesh, sleeve, synthetic::along({0, 0, 1}, path.front()));
    append(mesh, sleeve, synthetic::along(-way_out, path.back()));
  }
  return mesh;
}

// Flat tools and blanks.
Shape makePlate(Random& random, const Finish& finish) {
  const std::size_t corners = 5 + random.below(8);
  const double width = random.logUniform(0.25F, 1);
  Outline outline;
  for (std::size_t i = 0; i < corners; ++i) {
    const Point2 at = synthetic::polar(random.uniform(0.45F, 1), kFullTurn * i / corners);
    outline.emplace_back(at.x(), width * at.y());
  }
  std::vector<Outline> holes;
  if (random.uniform() < 0.6F)
    holes.push_back(circle({0, 0}, width * random.uniform(0.1F, 0.3F), finish.segments));
  return synthetic::extrude(outline, holes, 0, random.logUniform(0.02F, 0.25F));
}

// Furniture, vehicles and machines: boards and bars, in pairs about a mirror plane.
Shape makeFramework(Random& random, const Finish& finish) {
  Shape half;
  const Eigen::Vector3d extent{random.uniform(0.3F, 1), random.uniform(0.3F, 1), 1};
  for (std::size_t members = 3 + random.below(7); members > 0; --members) {
    const Eigen::Vector3d way =
        random.uniform() < 0.8F ? Eigen::Vector3d::Unit(static_cast<int>(random.below(3))).eval()
                                : random.direction().cast<double>().eval();
    const Eigen::Vector3d place = extent.cwiseProduct(Eigen::Vector3d{
        random.uniform(0, 0.7F), random.uniform(-0.7F, 0.7F), random.uniform(-0.7F, 0.7F)});
    const double length = way.cwiseProduct(extent).norm() * random.uniform(0.3F, 1);
    const double thickness = random.logUniform(0.012F, 0.2F);
    const double width = random.logUniform(0.03F, 0.7F);
    const Outline section = random.uniform() < 0.3F ? circle({0, 0}, thickness, finish.segments / 2)
                                                    : rectangle(width, thickness);
    append(half, synthetic::extrude(section, {}, -length, length), synthetic::along(way, place));
  }
  Shape mesh = mirrored(half);
  append(mesh, half);
  return mesh;
}

// Fruit, toys and statuettes: a ball with bumps and dents.
Shape makeBlob(Random& random, const Finish& finish) {
  Outline meridian;
  for (int step = 0; step <= finish.segments / 2; ++step)
    meridian.push_back(synthetic::polar(1, kFullTurn * (1. * step / finish.segments - 0.25)));
  Shape mesh = synthetic::revolve(meridian, finish.segments);
  const Points directions = mesh.points;
  const float relief = random.logUniform(0.15F, 1);
  for (std::size_t bumps = 4 + random.below(14); bumps > 0; --bumps) {
    const Eigen::Vector3f centre = random.direction();
    const float height = relief * random.uniform(-0.4F, 0.8F);
    const float sharpness = random.logUniform(3, 25);
    for (std::size_t i = 0; i < directions.size(); ++i)
      mesh.points[i] *= 1 + height * std::exp(sharpness * (directions[i].dot(centre) - 1));
  }
  const Eigen::Vector3f sides{random.uniform(0.4F, 1), random.uniform(0.4F, 1), 1};
  for (Eigen::Vector3f& point : mesh.points)
    point = point.cwiseProduct(sides);
  return mesh;
}

Shape makeMachined(Random& random, const Finish& finish) {
  return makePart(100'000 + random.below(1'000'000),
                  {.segments = finish.segments, .extra_hole = finish.is_drilled})
      .mesh;
}

Shape makeCluster(Random& random, const Finish& /*finish*/) {
  return stockShape(1000 + random.below(1'000'000));
}

// People, animals, trees and aircraft: a body with limbs, or with their stumps.
Shape makeCreature(Random& random, const Finish& finish) {
  const auto limb = [&](const Eigen::Vector3d& root, double length, double radius) {
    std::vector<Eigen::Vector3d> path{root};
    Eigen::Vector3d way = random.direction().cast<double>();
    for (int step = 0; step < 5; ++step) {
      way = (way + (step == 2 ? 0.8 : 0.15) * random.direction().cast<double>()).normalized();
      path.emplace_back(path.back() + length / 5 * way);
    }
    return synthetic::tube(path, radius, 0, finish.segments / 2);
  };
  Shape mesh = makeBlob(random, finish);
  const float girth = random.logUniform(0.2F, 0.7F);
  for (Eigen::Vector3f& point : mesh.points)
    point.head<2>() *= girth;
  for (std::size_t pairs = 1 + random.below(3); pairs > 0; --pairs) {
    const double height = random.uniform(-0.8F, 0.8F);
    const double length = random.uniform(0.6F, 1.8F);
    const Shape one = limb({0, 0, height}, length, girth * random.uniform(0.1F, 0.4F));
    append(mesh, one);
    append(mesh, mirrored(one));
  }
  return mesh;
}

using Maker = Shape (*)(Random&, const Finish&);

Maker drawMaker(Random& random) {
  // Each kind stands here as often as it is drawn.
  constexpr std::array kMakers{
      makeMachined, makeMachined, makeMachined, makeMachined,  makeMachined,  makePackage,
      makePackage,  makePackage,  makePackage,  makeTurned,    makeTurned,    makeRing,
      makeVessel,   makePipe,     makePlate,    makeFramework, makeFramework, makeBlob,
      makeCreature, makeCreature, makeCreature, makeCluster};
  return kMakers[random.below(kMakers.size())];
}

}  // namespace

Shape makeObject(std::uint64_t seed, const Finish& finish) {
  Random random(seed);
  const Maker make = drawMaker(random);
  return make(random, finish);
}

bool isGrown(std::uint64_t seed) {
  Random random(seed);
  const Maker make = drawMaker(random);
  return make == makeBlob || make == makeCreature;
}

bool isPackage(std::uint64_t seed) {
  Random random(seed);
  return drawMaker(random) == makePackage;
}

}  // namespace shapeseek::train
