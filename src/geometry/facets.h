#pragma once

#include <shapeseek/geometry/surface.h>

namespace shapeseek {

// How far the smooth surface that a facet stands for may lie from it.
struct Slack {
  float height = 0;  // Above or below it.
  float rim = 0;     // In any direction: the flat end of a round rod has a round edge.
};

// A mesher's vertices are not exactly on the surface either, nor evenly spread. More lets a rod of
// a slightly other diameter pass.
inline constexpr float kSlackPerSagitta = 2;

// A flat piece of a shape.
struct Facet {
  std::array<Eigen::Vector3f, 3> corners;  // Counter-clockwise about the normal.
  Eigen::Vector3f normal;                  // Unit length, to either side of the shape.
  Slack slack = {};

  float area() const { return (corners[1] - corners[0]).cross(corners[2] - corners[0]).norm() / 2; }
  float heightOf(const Eigen::Vector3f& point) const { return normal.dot(point - corners[0]); }

  // Whether the point is straight above or below it.
  bool faces(const Eigen::Vector3f& point) const;

  // Its point that is nearest to `point`.
  Eigen::Vector3f closest(const Eigen::Vector3f& point) const;
};

// One of a triangle's three edges.
struct HalfEdge {
  std::uint64_t ends;  // The indices of both, the lower first.
  std::uint32_t triangle;
  std::uint8_t start;  // Which of the triangle's corners it leaves.
  bool ascends;        // Whether that has the lower index.
};

// Those of one edge follow each other.
std::vector<HalfEdge> halfEdgesOf(const std::vector<Triangle>& triangles);

// A mesh's triangles in their order, or a facet around each point of a cloud's surface.
std::vector<Facet> facetsOf(const Surface& surface);

}  // namespace shapeseek
