#include "synthetic/props.h"

#include "synthetic/solids.h"

namespace shapeseek::synthetic {
namespace {

// Of rings, since a triangle that reaches behind the camera is not drawn.
Shape tableTop(double radius) {
  Outline profile;
  for (int ring = 0; ring <= 8; ++ring)
    profile.emplace_back(radius * ring / 8, 0);
  profile.insert(profile.end(), {{radius, -radius / 50}, {0, -radius / 50}});
  return revolve(profile, 48);
}

Eigen::AlignedBox3d boxAround(const Points& points) {
  return boxOf(points).cast<double>().extend(Eigen::Vector3d::Zero());
}

Outline rectangleAround(const Eigen::AlignedBox3d& box, double margin) {
  const Point2 low = box.min().head<2>().array() - margin;
  const Point2 high = box.max().head<2>().array() + margin;
  return {low, {high.x(), low.y()}, high, {low.x(), high.y()}};
}

Shape binAround(const Arrangement& world, double range, Random& random) {
  const Eigen::AlignedBox3d box = boxAround(world.points);
  const double play = world.size * random.logUniform(0.005F, 0.3F);
  const double wall = world.size * random.logUniform(0.03F, 0.2F);
  const double height = box.max().z() * random.uniform(0.6F, 1.5F);
  const double flare = random.uniform() < 0.5F ? 0 : height * random.uniform(0, 0.3F);
  const Outline foot = rectangleAround(box, play);
  const Outline lip = rectangleAround(box, play + flare);
  const Outline rim = rectangleAround(box, play + flare + wall);
  Shape bin = tableTop(1.2 * range);
  append(bin, extrude(rim, {lip}, height - wall, height));
  Shape walls;
  for (std::uint32_t corner = 0; corner < 4; ++corner) {
    walls.points.emplace_back(foot[corner].x(), foot[corner].y(), 0);
    walls.points.emplace_back(lip[corner].x(), lip[corner].y(), height);
    const std::uint32_t next = (corner + 1) % 4;
    walls.triangles.push_back({2 * corner, 2 * next, 2 * next + 1});
    walls.triangles.push_back({2 * corner, 2 * next + 1, 2 * corner + 1});
  }
  append(bin, walls);
  return bin;
}

// With boards and boxes on the table and behind it.
Shape roomAround(const Arrangement& world, const Eigen::Vector3d& eye, Random& random) {
  const Eigen::AlignedBox3d box = boxAround(world.points);
  const double size = world.size;
  const double drop = size * random.uniform(1, 5);
  Shape room = extrude(rectangleAround(box, size * random.uniform(0.2F, 2)), {}, -size / 5, 0);
  append(room, tableTop(8 * eye.norm()), along({0, 0, 1}, {0, 0, -drop}));
  const Eigen::Vector3d back = -Eigen::Vector3d(eye.x(), eye.y(), 0).normalized();
  const double clear = box.diagonal().norm() / 2;
  const double distance = clear + eye.norm() * random.logUniform(0.1F, 4);
  const double slant = random.uniform(-0.3F, 0.3F);
  append(room, tableTop(8 * eye.norm()),
         along(Eigen::AngleAxisd(slant, Eigen::Vector3d::UnitZ()) * -back, distance * back));
  for (std::size_t count = random.below(7); count > 0; --count) {
    const Eigen::Vector3d sides{size * random.logUniform(0.1F, 2),
                                size * random.logUniform(0.5F, 2), size * random.uniform(-0.5F, 2)};
    const Eigen::AngleAxisd bearing(random.uniform(-1.4F, 1.4F), Eigen::Vector3d::UnitZ());
    const Eigen::AngleAxisd turn(kFullTurn * random.uniform(), Eigen::Vector3d::UnitZ());
    append(room, extrude(rectangleAround({-sides / 2, sides / 2}, 0), {}, -drop, sides.z()),
           Pose(Eigen::Translation3d(box.center().cwiseProduct(Eigen::Vector3d(1, 1, 0)) +
                                     (clear + sides.norm() / 2) * (bearing * back)) *
                turn));
  }
  return room;
}

// Under the points, with its fingers and thumb curled around them.
Shape handAround(const Points& points, Random& random) {
  const Eigen::AlignedBox3d box = boxOf(points).cast<double>();
  const double finger = box.diagonal().norm() / 24;  // Its radius.
  const Eigen::Vector3d palm(box.center().x(), box.center().y(), box.min().z() - 2 * finger);
  Shape hand;
  for (int digit = 0; digit < 5; ++digit) {
    // Four fingers reach over from one side and the thumb from the other, each in a plane of x.
    const double side = digit < 4 ? 1 : -1;
    const double x = palm.x() + (digit < 4 ? (digit - 1.5) * 2.3 * finger : 0);
    const double grip = random.uniform(0.1F, 0.35F) * box.sizes().y();
    std::vector<Eigen::Vector3d> path{{x, palm.y(), palm.z()}};
    for (int joint = 0; joint <= 8; ++joint) {
      // Outside the farthest point in each direction, so the finger follows the convex hull.
      const Point2 way = polar(1, kHalfTurn * (joint - 3) / 10);
      const Eigen::Vector3d out(0, side * way.x(), way.y());
      Eigen::Vector3d farthest(x, palm.y(), box.center().z());
      for (const Eigen::Vector3f& point : points) {
        if (std::abs(point.x() - x) < finger && out.dot(point.cast<double>() - farthest) > 0)
          farthest = {x, point.y(), point.z()};
      }
      path.emplace_back(farthest + 1.05 * finger * out);
    }
    // The last joint is above the highest point, and the tip reaches on across the top.
    const double top = path.back().z();
    path.back() = {x, path[path.size() - 2].y() - side * finger, top};
    path.emplace_back(x, path.back().y() - side * (finger + grip), top);
    append(hand, tube(path, finger, 0, 12));
  }
  for (const double x : {-2.6, 0.0, 2.6}) {  // The palm and the wrist.
    append(hand, tube({palm + finger * Eigen::Vector3d(x, 5, 0),
                       palm + finger * Eigen::Vector3d(x, -6, 0),
                       palm + finger * Eigen::Vector3d(0.6 * x, -26, -6)},
                      2 * finger, 0, 12));
  }
  return hand;
}

}  // namespace

Shape propsFor(const Arrangement& world, SceneLayout layout, const Eigen::Vector3d& eye,
               Random& random) {
  switch (layout) {
    case SceneLayout::kHeap:
      return {};
    case SceneLayout::kHand:
      return world.points.empty() ? Shape() : handAround(world.points, random);
    case SceneLayout::kBin:
      return world.points.empty() ? Shape() : binAround(world, eye.norm(), random);
    case SceneLayout::kRoom:
      return world.points.empty() ? Shape() : roomAround(world, eye, random);
    default:
      return tableTop(1.2 * eye.norm());
  }
}

}  // namespace shapeseek::synthetic
