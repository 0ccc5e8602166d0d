#include "identification/scene_search.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>

#include "identification/global_verification.h"
#include "identification/region_proposer.h"

namespace shapeseek {

SceneResult searchScene(const Identifier::Stages& stages, const Shape& scene,
                        const DetectOptions& options, const Deadline& deadline,
                        const Network& network) {
  constexpr float kSurfelsAcross = 36;  // A small model. More cost time with the square.
  constexpr std::size_t kRegionsPerRound = 8;
  constexpr int kFruitlessRounds = 2;  // In a row, after which the rest is taken for background.

  const std::vector<bool> admitted = stages.models.admittedBy(options.filter);
  std::vector<float> diameters;
  for (std::size_t i = 0; i < admitted.size(); ++i) {
    if (admitted[i])
      diameters.push_back(static_cast<float>(stages.models.info(i).diameter));
  }
  SceneResult result;
  if (diameters.empty())
    return result;
  const float widest = quantile(diameters, 1);
  const SceneSurface& surface = result.surface =
      makeSceneSurface(scene, quantile(diameters, 0.2) / kSurfelsAcross, widest);
  if (surface.surfels.size() == 0)
    return result;

  const RegionSearch search(stages, surface, admitted, network);
  RegionProposer proposer(surface, widest, 0.3F * std::pow(quantile(diameters, 0.5), 2.F));
  GlobalVerification chosen({}, surface.surfels.size(), options.min_probability);
  for (int fruitless = 0; fruitless < kFruitlessRounds && !deadline.hasCome();) {
    const std::vector<Region> regions = proposer.next(chosen.isUnclaimed(), kRegionsPerRound);
    std::vector<std::optional<Candidate>> found(regions.size());
    parallelFor(regions.size(), [&](std::size_t i) {
      if (!deadline.hasCome())
        found[i] = search.search(regions[i]);
    });
    for (std::optional<Candidate>& candidate : found) {
      if (candidate)
        result.candidates.push_back(std::move(*candidate));
    }
    // A later find may displace an earlier one.
    const std::size_t before = chosen.objects().size();
    chosen = GlobalVerification(result.candidates, surface.surfels.size(), options.min_probability);
    fruitless = chosen.objects().size() > before ? 0 : fruitless + 1;
  }
  result.objects = chosen.objects();
  return result;
}

}  // namespace shapeseek
