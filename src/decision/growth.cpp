#include "decision/growth.h"

#include <shapeseek/registration/icp.h>

namespace shapeseek {

// A rigid fit of another size locks onto a few faces, or slips by a tooth or a thread. No small
// step leads away from there, so ICP starts anew from a size on either side.
GrowthMeasures measureGrowth(const Scan& scan, const DenseModel& model,
                             const Alignment& model_from_scan) {
  constexpr std::size_t kPoints = 96;
  constexpr std::array kStarts{0.93F, 1.08F};
  const float tolerance = std::max(0.02F * scan.size, 3 * scan.scatter);
  const auto agreement = [&](const Alignment& pose) {
    return model.pair(pose.apply(scan.surfels, 2 * kPoints)).agreement(pose.scale * tolerance);
  };
  const float rigid = agreement(model_from_scan);
  const Eigen::Vector3f centre = model_from_scan * scan.surfels.first(kPoints).centre();

  GrowthMeasures best;
  for (const float start : kStarts) {
    const Alignment resized{Eigen::Matrix3f::Identity(), (1 - start) * centre, start};
    const Alignment pose =
        icp(scan.surfels, model.pairing(), resized * model_from_scan,
            {{{kPoints, 4, 0.15F * scan.size}, {kPoints, 3, 3 * tolerance}}, true});
    if (const float gain = (agreement(pose) - rigid) / (1.05F - rigid); gain > best.gain)
      best = {std::log(pose.scale / model_from_scan.scale), gain};
  }
  return best;
}

}  // namespace shapeseek
