#pragma once

#include <shapeseek/decision/evidence.h>
#include <shapeseek/decision/range_view.h>
#include <shapeseek/registration/pose_race.h>

namespace shapeseek {

/** \brief Bounds on how far a scan's points deviate from the true surface. */
struct ScanNoise {
  float least = 0;  ///< The scatter that the scan shows by itself.
  float usual = 0;  ///< With the smooth errors that its sensor adds, which only a model reveals.
  float most = 0;   ///< The same, or more if nothing is known of the sensor.

  /** \brief Of a scan with the given scatter about local planes and the given spread, measured from
   * `range` away; 0 if that is unknown. */
  static ScanNoise estimate(float scatter, float spread, float range);
};

/** \brief A hypothesis after its last refinement. */
struct Finding {
  Hypothesis hypothesis;              ///< Aligned.
  Evidence evidence;                  ///< In the scan's working coordinates.
  std::vector<float> distances;       ///< Of each scan point from the model, in the same.
  std::vector<std::uint32_t> beside;  ///< The points of foreign patches that are close to it.
  float tolerance = 0;                ///< The distance up to which a point is explained.
  float most_noise = 0;               ///< ScanNoise::most, with the model's own.
  float radius = 0;                   ///< Of the model.
  float agreement = 0;                ///< Contacts::agreement() at the scan's usual noise.
  float warp = 0;      ///< The residual over the scan's own scatter: 1 if it is clean.
  float distant = 0;   ///< The part of `evidence.foreign` that is far from the model.
  float hidden = 0;    ///< The share of the model's view that something else fills.
  float outlined = 0;  ///< See RangeView::Comparison.
  float cells = 0;     ///< The explained area, in squares of the tolerance.
  std::optional<std::size_t> blemishes = {};  ///< After ScanExaminer::lookCloser().
  bool has_view = false;                      ///< Whether a sensor position was known.

  /** \brief Whether the residual is only the scatter that the scan shows by itself. */
  bool isClean() const { return warp < 1.35F; }
};

/** \brief Aligns models exactly to one scan, and measures how well each accounts for it. Threads
 * may share it. */
class ScanExaminer {
 public:
  /** \param scan From coarse to fine.
   * \param noise The scan's.
   * \param view Null unless the scan is a single view. It must outlive the examiner. */
  ScanExaminer(Surfels scan, ScanNoise noise, const RangeView* view);

  /** \brief Runs ICP from a pose that is right to a few percent of the scan's size, and gathers the
   * evidence for where it ends. With `free_scale`, the size may change too. */
  Finding examine(Hypothesis hypothesis, const DenseModel& model, bool free_scale) const;

  /** \brief Other poses that may fit as well or better, not yet aligned: where the model can slide
   * along the scan, or turn almost onto itself.
   * \param finding The pose to start from.
   * \param model Its model.
   * \param near_symmetries That model's, from findSymmetries(). */
  std::vector<Hypothesis> alternatives(const Finding& finding, const DenseModel& model,
                                       const std::vector<Symmetry>& near_symmetries) const;

  /** \brief Counts the points in patches that are too small for the surfels to show, such as the
   * wall of a hole. `measured` is a denser sample of the same scan. */
  void lookCloser(Finding& finding, const DenseModel& model, const Points& measured) const;

 private:
  Alignment align(Alignment model_from_scan, const DenseModel& model, bool free_scale) const;
  Finding weigh(Hypothesis hypothesis, const DenseModel& model) const;
  void weighPatches(const RangeView::Comparison* sight, Finding& finding) const;

  Surfels scan_;
  ScanNoise noise_;
  const RangeView* view_;
  float spread_;
  PointGrid grid_;
};

}  // namespace shapeseek
