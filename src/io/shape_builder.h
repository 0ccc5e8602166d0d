#pragma once

#include <shapeseek/io/shape_file.h>

namespace shapeseek::io {

/** \brief Gathers what a reader finds. It keeps the limits, checks indices, splits polygons, and
 * chooses an origin that lets floats hold survey coordinates. Failures are InputErrors. */
class ShapeBuilder {
 public:
  explicit ShapeBuilder(const ReadOptions& limits) : limits_(limits) {}

  /** \brief Refuses counts that pass the limits. */
  static void checkLimits(std::uint64_t points, std::uint64_t triangles, const ReadOptions& limits);

  /** \brief Takes a header's counts, which are refused if they pass the limits, or if the `room`
   * that the file has for points and faces is less. */
  void expect(std::uint64_t points, std::uint64_t faces, std::uint64_t room);

  /** \brief For formats that repeat each corner: only the limit on triangles applies. */
  void limitOnlyTriangles() { limits_.max_points = std::numeric_limits<std::uint32_t>::max(); }

  void addPoint(const Eigen::Vector3d& point) {
    if (has_origin_ && shape_.points.size() < limits_.max_points)
      shape_.points.emplace_back((point - shape_.origin).cast<float>());
    else
      addEarlyPoint(point);
  }

  /** \brief Normals are kept if every point has one. */
  void addNormal(const Eigen::Vector3d& normal) {
    shape_.normals.emplace_back(normal.cast<float>());
  }

  /** \brief Colours are kept likewise. */
  void addColor(const Color& color) { shape_.colors.push_back(color); }

  /** \brief From channels that run up to 1, 255 or 65535: the largest value of all tells which. */
  void addColor(const Eigen::Vector3d& channels) { channels_.emplace_back(channels.cast<float>()); }

  /** \brief Adds a corner to the face that endFace() ends. Its point may come later. */
  void addCorner(double index) {
    if (!(index >= 0 && index <= std::numeric_limits<std::uint32_t>::max()) ||
        index != static_cast<std::uint32_t>(index))
      refuseCorner(index);
    face_.push_back(static_cast<std::uint32_t>(index));
  }

  /** \brief A face of fewer than three corners has no area, and is left out. */
  void endFace();

  /** \brief Adds the triangle of the last three points. */
  void closeTriangle();

  std::size_t triangleCount() const { return shape_.triangles.size(); }
  std::size_t pointCount() const { return shape_.points.size() + early_points_.size(); }

  /** \brief The shape, which must have a finite point. */
  Shape finish();

  /** \brief For a sensor's frame, in which nothing may have been measured. */
  Shape finishEvenIfEmpty();

 private:
  // A polygon has a fan of triangles until its points are known.
  struct Fan {
    std::size_t first;
    std::size_t count;
  };

  void addEarlyPoint(const Eigen::Vector3d& point);
  void chooseOrigin();
  [[noreturn]] static void refuseCorner(double index);

  ReadOptions limits_;
  Shape shape_;
  bool has_origin_ = false;
  std::vector<Eigen::Vector3d> early_points_;
  std::vector<Eigen::Vector3d> sample_;
  Points channels_;
  std::vector<std::uint32_t> face_;
  std::vector<Fan> fans_;
};

}  // namespace shapeseek::io
