#pragma once

#include <shapeseek/evaluation/true_object.h>
#include <shapeseek/identification/identification.h>

namespace shapeseek {

/** \brief The least motion that takes a posed model to where it truly is. What the model's
 * symmetries hide does not count. */
struct PoseError {
  double degrees = 0;   ///< Of its turn.
  double distance = 0;  ///< That it moves the model's centre, in the scan's unit.
};

/** \brief Compares results with the truth by where they put the surface, so that every pose of a
 * symmetric model passes that looks like the true one. Threads may share it. */
class PoseJudge {
 public:
  /** \brief For results that name these models. */
  explicit PoseJudge(Collection::ConstPtr models);

  /** \brief The stored model of this name, or null. */
  const ModelInfo* find(const std::string& model) const;

  /** \brief Empty unless the result has the true name and a right pose. It is zero where the truth
   * has no pose. */
  std::optional<PoseError> errorIfRight(const Recognition& result, const TrueObject& truth) const;

 private:
  Collection::ConstPtr models_;
  std::map<std::string_view, std::size_t> positions_;
};

}  // namespace shapeseek
