#pragma once

#include <shapeseek/common/shape.h>

#include <memory>

namespace shapeseek {

/** \brief Exact nearest neighbours among finite points. Threads may share it. */
class KdTree {
 public:
  /** \brief A point that was found. */
  struct Neighbour {
    std::uint32_t index;     ///< Into the tree's points.
    float squared_distance;  ///< From the query.
  };

  /** \brief The points must outlive the tree. */
  explicit KdTree(const Points& points);
  ~KdTree();

  /** \brief The nearest point of a tree that is not empty. */
  Neighbour nearest(const Eigen::Vector3f& query) const;

  /** \brief The `count` nearest points, or all if there are fewer, nearest first. */
  std::vector<Neighbour> nearest(const Eigen::Vector3f& query, std::size_t count) const;

 private:
  struct Index;
  std::unique_ptr<Index> index_;
};

}  // namespace shapeseek
