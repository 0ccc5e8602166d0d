#pragma once

#include <shapeseek/geometry/scan.h>

#include "decision/measures.h"
#include "decision/range_view.h"

namespace shapeseek {

// Measures how well posed models account for one scan. It changes no pose, and decides nothing.
// Threads may share it.
class PoseMeter {
 public:
  // For an object that was cut out of its scene. The scan must outlive the meter.
  PoseMeter(const Scan& scan, const SearchBreadth& breadth);

  VerifiedHypothesis measure(const Hypothesis& hypothesis, const DenseModel& model) const;

  // From 0 to 1: how far the sensor's view bears a rough pose out, at a glance.
  float plausibility(const Hypothesis& hypothesis, float tolerance) const;

 private:
  // A partition of the surfels into neighbourhoods.
  struct Cells {
    Cells(const Surfels& surfels, std::size_t surfels_per_cell);

    std::size_t count;
    std::vector<std::uint32_t> of_surfel;
  };

  const RangeView* viewOf(const Hypothesis& hypothesis) const;
  void measureDistances(VerifiedHypothesis& verified) const;
  void measureSmoothness(const Correspondences& pairs, VerifiedHypothesis& verified) const;
  void measureNormals(const Correspondences& pairs, VerifiedHypothesis& verified) const;
  void measurePatches(const RangeView::Comparison* sight, VerifiedHypothesis& verified) const;
  OutlineMeasures measureOutline(const Alignment& pose, const DenseModel& model) const;

  const Scan& scan_;
  ScanMeasures measures_;
  PointGrid grid_;
  Cells small_cells_;
  Cells large_cells_;
  std::unique_ptr<const RangeView> view_;
  std::unique_ptr<const RangeView> opposite_view_;  // Where the scan's side is a guess.
};

}  // namespace shapeseek
