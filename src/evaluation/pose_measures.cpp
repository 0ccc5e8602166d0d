#include <shapeseek/common/statistics.h>
#include <shapeseek/evaluation/pose_measures.h>

namespace shapeseek {

IdentificationTally& IdentificationTally::operator+=(const IdentificationTally& other) {
  scans += other.scans;
  first += other.first;
  sure += other.sure;
  found += other.found;
  wrong_match += other.wrong_match;
  strangers += other.strangers;
  false_match += other.false_match;
  false_ambiguous += other.false_ambiguous;
  errors.insert(errors.end(), other.errors.begin(), other.errors.end());
  return *this;
}

DetectionTally& DetectionTally::operator+=(const DetectionTally& other) {
  present += other.present;
  reported += other.reported;
  right += other.right;
  errors.insert(errors.end(), other.errors.begin(), other.errors.end());
  return *this;
}

IdentificationTally tally(const PoseJudge& judge, const Identification& answer,
                          const TrueObject& truth) {
  constexpr std::size_t kRivalsThatCount = 3;
  IdentificationTally counts;
  if (judge.find(truth.model) == nullptr) {
    counts.strangers = 1;
    counts.false_match = answer.match ? 1 : 0;
    counts.false_ambiguous = answer.ambiguous ? 1 : 0;
    return counts;
  }
  const std::size_t claimed =
      answer.ambiguous ? kRivalsThatCount : std::size_t{answer.match || answer.differs};
  std::optional<PoseError> error;
  for (std::size_t i = 0; i < std::min(claimed, answer.results.size()) && !error; ++i)
    error = judge.errorIfRight(answer.results[i], truth);

  counts.scans = 1;
  counts.first = !answer.results.empty() && answer.results[0].model == truth.model ? 1 : 0;
  counts.found = error ? 1 : 0;
  if (answer.match)
    (error ? counts.sure : counts.wrong_match) = 1;
  if (error && truth.scan_from_model)
    counts.errors.push_back(*error);
  return counts;
}

DetectionTally tally(const PoseJudge& judge, const std::vector<Recognition>& results,
                     std::vector<TrueObject> truths) {
  DetectionTally counts;
  counts.present = std::count_if(truths.begin(), truths.end(), [&](const TrueObject& truth) {
    return judge.find(truth.model) != nullptr;
  });
  counts.reported = results.size();
  for (const Recognition& result : results) {
    for (auto truth = truths.begin(); truth != truths.end(); ++truth) {
      if (const std::optional<PoseError> error = judge.errorIfRight(result, *truth)) {
        ++counts.right;
        if (truth->scan_from_model)
          counts.errors.push_back(*error);
        truths.erase(truth);
        break;
      }
    }
  }
  return counts;
}

PoseError quantile(const std::vector<PoseError>& errors, double share) {
  std::vector<double> degrees;
  std::vector<double> distances;
  for (const PoseError& error : errors) {
    degrees.push_back(error.degrees);
    distances.push_back(error.distance);
  }
  return {quantile(degrees, share), quantile(distances, share)};
}

}  // namespace shapeseek
