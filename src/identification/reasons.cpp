#include "identification/reasons.h"

#include <format>

namespace shapeseek {
namespace {

// What speaks most against a result, and the remedy. The limits only choose the words.
std::pair<std::string, std::string_view> weaknessOf(const Evidence& evidence) {
  if (evidence.explained < 0.9) {
    return {std::format("{:.0f}% of the scan is not on it", 100 * (1 - evidence.explained)),
            "cut the object out more closely, or index its model if it is another"};
  }
  if (evidence.covered < 0.5) {
    return {std::format("the scan covers only {:.0f}% of it", 100 * evidence.seen),
            "scan more of the object, or index its model if it is another"};
  }
  if (evidence.firmness < 0.002 && evidence.residual < 1.5 * evidence.noise)
    return {"the surface that was seen is too plain to be sure", "scan a side with more shape"};
  return {"its shape differs from the scan's in places",
          "scan from nearer, or index the object's model if it is another"};
}

}  // namespace

std::string reasonOf(const Identification& answer, double min_probability) {
  if (answer.match)
    return {};
  if (answer.cut_short)
    return kCutShort;
  if (answer.unit_ratio) {
    return std::format(
        "The scan's size suits no stored model, but would if multiplied by {:g}: state the units "
        "of the scan and the models (--unit).",
        *answer.unit_ratio);
  }
  if (answer.results.empty() || !answer.results[0].scan_from_model) {
    return "No stored model could be aligned with the scan: check that it shows one object, at "
           "true size, whose model is indexed.";
  }
  const Recognition& best = answer.results[0];
  if (answer.differs) {
    return std::format(
        "The scan is mostly '{}', but differs from it in places: inspect it to see where, and by "
        "how much.",
        best.model);
  }
  if (answer.rivals > 0 && answer.results[1].model != best.model) {
    return std::format("The scan fits both '{}' and '{}': scan a side on which they differ.",
                       best.model, answer.results[1].model);
  }
  if (answer.rivals > 0)
    return std::format("The scan fits '{}' in several poses: scan it from another side.",
                       best.model);
  if (best.probability >= min_probability)
    return std::format("The scan fits '{}', but may differ from it: inspect it.", best.model);
  const auto [weakness, remedy] = weaknessOf(best.evidence);
  return std::format(
      "The nearest model, '{}', has a probability of {:.2f} where {:g} is asked, and {}: {}.",
      best.model, std::floor(100 * best.probability) / 100, min_probability, weakness, remedy);
}

}  // namespace shapeseek
