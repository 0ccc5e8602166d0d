#pragma once

#include <shapeseek/decision/decision.h>

#include "identification/deadline.h"
#include "identification/identifier_stages.h"

namespace shapeseek {

// The findings on one cut-out scan, as they gather, and what they amount to.
class Inquiry {
 public:
  // All must outlive it.
  Inquiry(const Identifier::Stages& stages, const ladder::Sample& scan, bool any_scale,
          const Deadline& deadline);

  // Races the hypotheses, and examines those that are left.
  void consider(std::vector<Hypothesis> hypotheses);

  // What the evidence allows for the best finding.
  Support support() const;

  // Whether the best finding is sure, and leaves no room for a better one.
  bool isExact() const;

  // Looks for other poses of the best model, and answers.
  Identification conclude();

 private:
  void examine(const std::vector<Hypothesis>& hypotheses);
  void lookFrom(const std::optional<Eigen::Vector3f>& viewpoint);
  void recoverView();
  void lookCloser();
  void retryRunnerUp();

  const Identifier::Stages& stages_;
  const ladder::Sample& scan_;
  bool any_scale_;
  const Deadline& deadline_;
  std::optional<RangeView> view_;
  std::optional<ScanExaminer> examiner_;
  float best_in_race_ = 0;
  std::vector<Finding> findings_;  // Best first, each place once.
};

}  // namespace shapeseek
