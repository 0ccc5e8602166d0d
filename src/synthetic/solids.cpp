#include "synthetic/solids.h"

#include <algorithm>
#include <ranges>

namespace shapeseek::synthetic {
namespace {

// Joins two rings of `count` vertices that begin at a and b.
void joinRings(Shape& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t count) {
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t j = (i + 1) % count;
    for (const Triangle& t : {Triangle{a + i, a + j, b + j}, Triangle{a + i, b + j, b + i}}) {
      if (mesh.points[t[0]] != mesh.points[t[1]] && mesh.points[t[1]] != mesh.points[t[2]])
        mesh.triangles.push_back(t);  // A ring of radius 0 gives only one of the two.
    }
  }
}

// Closes a solid whose points are whole rings, each joined to the next and the last to the first.
void joinAllRings(Shape& mesh, std::uint32_t count) {
  for (std::uint32_t ring = 0; ring < mesh.points.size(); ring += count)
    joinRings(mesh, ring, (ring + count) % mesh.points.size(), count);
}

void addRing(Shape& mesh, const Outline& ring, double z, const Pose& pose = Pose::Identity()) {
  for (const Point2& point : ring)
    mesh.points.emplace_back((pose * Eigen::Vector3d(point.x(), point.y(), z)).cast<float>());
}

}  // namespace

Outline circle(const Point2& centre, double radius, int segments) {
  Outline ring;
  for (int i = 0; i < segments; ++i)
    ring.emplace_back(centre + polar(radius, kFullTurn * i / segments));
  return ring;
}

Outline rounded(const Outline& corners, double radius, int segments) {
  Outline outline;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point2 back = corners[(i + corners.size() - 1) % corners.size()] - corners[i];
    const Point2 on = corners[(i + 1) % corners.size()] - corners[i];
    const double half_angle = std::acos(back.normalized().dot(on.normalized())) / 2;
    const double reach =
        std::min(radius / std::tan(half_angle), 0.48 * std::min(back.norm(), on.norm()));
    const Point2 centre = corners[i] + (back.normalized() + on.normalized()).normalized() * reach /
                                           std::cos(half_angle);
    const Point2 start = corners[i] + back.normalized() * reach - centre;
    const double sweep =
        std::copysign(kHalfTurn - 2 * half_angle, on.x() * back.y() - on.y() * back.x());
    const int steps = 1 + static_cast<int>(std::abs(sweep) / kFullTurn * segments * 0.99);
    for (int step = 0; step <= steps; ++step)
      outline.emplace_back(centre + Eigen::Rotation2Dd(sweep * step / steps) * start);
  }
  return outline;
}

Shape loft(const Outline& bottom, const Outline& top, const std::vector<Outline>& holes, double z0,
           double z1) {
  Shape mesh;
  std::uint32_t level = 0;
  for (const auto& [outline, z] : {std::pair(&bottom, z0), std::pair(&top, z1)}) {
    level = mesh.points.size();
    addRing(mesh, *outline, z);
    for (const Outline& hole : holes)
      addRing(mesh, hole, z);
  }
  const std::vector<Triangle> base = triangulate(bottom, holes);
  for (const Triangle& t : base)
    mesh.triangles.push_back({t[0], t[2], t[1]});
  for (const Triangle& t : &top == &bottom ? base : triangulate(top, holes))
    mesh.triangles.push_back({level + t[0], level + t[1], level + t[2]});
  joinRings(mesh, 0, level, bottom.size());
  std::uint32_t ring = bottom.size();
  for (const Outline& hole : holes) {
    joinRings(mesh, level + ring, ring, hole.size());
    ring += hole.size();
  }
  return mesh;
}

Shape revolve(const Outline& profile, int segments) {
  Shape mesh;
  for (const Point2& point : profile)
    addRing(mesh, circle({0, 0}, point.x(), segments), point.y());
  joinAllRings(mesh, segments);
  return mesh;
}

Shape tube(const std::vector<Eigen::Vector3d>& path, double radius, double bore, int segments) {
  // Each frame turns as little as it can from the one before, so that the tube does not twist.
  std::vector<Pose> frames;
  Eigen::Quaterniond turn = Eigen::Quaterniond::Identity();
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Eigen::Vector3d tangent =
        path[std::min(i + 1, path.size() - 1)] - path[std::max<std::size_t>(i, 1) - 1];
    turn = turn * Eigen::Quaterniond(along(turn.inverse() * tangent, {0, 0, 0}).linear());
    frames.emplace_back(Eigen::Translation3d(path[i]) * turn.normalized());
  }
  Shape mesh;
  for (const Pose& frame : frames)
    addRing(mesh, circle({0, 0}, radius, segments), 0, frame);
  for (const Pose& frame : frames | std::views::reverse)
    addRing(mesh, circle({0, 0}, bore, segments), 0, frame);
  joinAllRings(mesh, segments);
  return mesh;
}

Pose along(const Eigen::Vector3d& direction, const Eigen::Vector3d& position) {
  const Eigen::Vector3d axis(-direction.y(), direction.x(), 0);
  return Pose(Eigen::Translation3d(position) *
              Eigen::AngleAxisd(std::atan2(axis.norm(), direction.z()),
                                axis.isZero(1e-15) ? Eigen::Vector3d::UnitX() : axis.normalized()));
}

void append(Shape& mesh, const Shape& solid, const Pose& pose) {
  const auto first = static_cast<std::uint32_t>(mesh.points.size());
  for (std::size_t i = 0; i < solid.points.size(); ++i)
    mesh.points.emplace_back((pose * solid.position(i)).cast<float>());
  for (const Triangle& t : solid.triangles)
    mesh.triangles.push_back({first + t[0], first + t[1], first + t[2]});
}

}  // namespace shapeseek::synthetic
