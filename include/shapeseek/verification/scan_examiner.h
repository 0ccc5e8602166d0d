#pragma once

#include <shapeseek/verification/dense_model.h>
#include <shapeseek/verification/evidence.h>
#include <shapeseek/verification/pose_race.h>

namespace shapeseek {

/** \brief A hypothesis after its last refinement. */
struct Finding {
  Hypothesis hypothesis;  ///< Its score is now the final one.
  Evidence evidence;      ///< In the scan's working coordinates.
};

/** \brief Aligns models exactly to one scan, and measures how well each accounts for it. Threads
 * may share it. */
class ScanExaminer {
 public:
  /** \brief `surfels` is coarseToFine(surface). Both must outlive the examiner. */
  ScanExaminer(const Surface& surface, const Surfels& surfels);

  /** \brief Runs ICP from the hypothesis, and weighs the result. */
  Finding examine(Hypothesis hypothesis, const DenseModel& model, bool free_scale) const;

 private:
  void weighView(const DenseModel& model, const Alignment& model_from_scan, float tolerance,
                 Evidence& evidence) const;

  const Surface& surface_;
  const Surfels& surfels_;
  PointGrid grid_;
  std::optional<Camera> camera_;
  std::vector<float> farthest_;
};

}  // namespace shapeseek
