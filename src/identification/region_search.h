#pragma once

#include <shapeseek/geometry/scan.h>
#include <shapeseek/geometry/scene_surface.h>
#include <shapeseek/geometry/segmentation.h>

#include "decision/network.h"
#include "decision/range_view.h"
#include "identification/identifier_stages.h"

namespace shapeseek {

// What a region of a scene may show, before it is weighed against the scene's other objects.
struct Candidate {
  std::vector<VerifiedHypothesis> verified;  // At least one, the likeliest first.
  Region explained;                          // The scene's surfels that lie on the likeliest.

  // The likeliest and its rivals.
  std::span<const VerifiedHypothesis> likely() const;
};

// Finds and verifies the object that a region of a scene belongs to. Threads may share it.
class RegionSearch {
 public:
  // The stages, the scene and the network must outlive it.
  RegionSearch(const Identifier::Stages& stages, const SceneSurface& scene,
               std::vector<bool> admitted, const Network& network);

  std::optional<Candidate> search(const Region& region) const;

 private:
  Scan scanOf(const Region& near, float size, float scatter) const;
  std::vector<Hypothesis> standing(std::vector<Hypothesis> hypotheses, float scatter) const;
  float plausibility(const Hypothesis& hypothesis, float tolerance) const;
  float shareSunk(const Hypothesis& hypothesis, std::size_t points, float tolerance) const;
  Region surfelsNear(const std::vector<Hypothesis>& hypotheses) const;

  const Identifier::Stages& stages_;
  const SceneSurface& scene_;
  std::vector<bool> admitted_;
  const Network& network_;
  float scatter_;
  std::shared_ptr<const RangeView> view_;
};

}  // namespace shapeseek
