#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

/** \brief Points sorted into cubic cells, for many searches within one fixed distance. It is built
 * in linear time and searched in vector code. Threads may share it. */
class PointGrid {
 public:
  /** \brief What nearest() finds where no point is within reach. */
  static constexpr std::uint32_t kNone = ~0U;

  /** \brief The first and second moments of a neighbourhood. */
  struct Moments {
    float count = 0;             ///< How many points are within reach.
    Eigen::Vector3f mean;        ///< Their mean.
    Eigen::Matrix3f covariance;  ///< Their covariance.
  };

  PointGrid() = default;

  /** \brief Copies the points, which must be finite. `reach` is how far searches go. */
  PointGrid(const Points& points, float reach);

  /** \brief How far searches go. */
  float reach() const { return reach_; }

  /** \brief For each query, the index of the nearest point within reach, or kNone. */
  std::vector<std::uint32_t> nearest(const Points& queries) const;

  /** \brief The moments of the points within reach of `centre`. */
  Moments moments(const Eigen::Vector3f& centre) const;

  /** \brief Replaces `found` by the indices of the points within reach of `centre`. */
  void within(const Eigen::Vector3f& centre, std::vector<std::uint32_t>& found) const;

 private:
  friend struct NearbyRuns;

  float reach_ = 0;
  std::vector<std::uint32_t> starts_;
  std::array<std::vector<float>, 3> coordinates_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace shapeseek
