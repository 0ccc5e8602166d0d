#pragma once

#include <shapeseek/geometry/scene_surface.h>
#include <shapeseek/geometry/segmentation.h>

#include "identification/identifier_stages.h"

namespace shapeseek {

// A verified object, before it is weighed against the scene's other objects.
struct Candidate {
  std::vector<Finding> findings;  // The best, then its rivals.
  Region explained;               // The scene's surfels that lie on the best.
  Region beside;                  // Those of its Finding::beside.
  float strength = 0;             // How much speaks for it, in surfels.
};

// Finds and verifies the object that a region of a scene belongs to. Threads may share it.
class SceneSearch {
 public:
  // The stages and the scene must outlive it.
  SceneSearch(const Identifier::Stages& stages, const SceneSurface& scene,
              std::vector<bool> admitted);

  std::optional<Candidate> search(const Region& region) const;

 private:
  void examine(const std::vector<Hypothesis>& hypotheses, const ScanExaminer& examiner,
               std::vector<Finding>& findings) const;
  float plausibility(const Hypothesis& hypothesis, float tolerance) const;
  float shareSunk(const Hypothesis& hypothesis, std::size_t points, float tolerance) const;
  Region surfelsNear(const std::vector<Hypothesis>& hypotheses) const;

  const Identifier::Stages& stages_;
  const SceneSurface& scene_;
  std::vector<bool> admitted_;
  float scatter_;
  std::optional<RangeView> view_;
};

}  // namespace shapeseek
