#pragma once

#include <shapeseek/recognition/identifier.h>
#include <shapeseek/verification/scan_examiner.h>

#include "recognition/recent_cache.h"
#include "recognition/sketch.h"

namespace shapeseek {

// The steps from a scan to verified poses. Identifying and detecting chain them in their own ways.
class Identifier::Stages {
 public:
  explicit Stages(Collection::ConstPtr models);

  const Collection& models() const { return *models_; }

  // Which models the filter admits.
  std::vector<bool> admittedBy(const ModelFilter& filter) const;

  // Describes the scan, shortlists models, and turns matching features into rough poses.
  std::vector<Hypothesis> propose(const ladder::Sample& scan, const std::vector<bool>& admitted,
                                  bool any_scale) const;

  std::shared_ptr<const SurfelList> outline(std::size_t model) const;
  std::shared_ptr<const DenseModel> denseModel(std::size_t model) const;

 private:
  std::shared_ptr<const ladder::Sketch> sketch(std::size_t model) const;

  Collection::ConstPtr models_;
  ladder::Codebook codebook_;
  InvertedFile words_;
  RecentCache<ladder::Sketch> sketches_{1024};  // About 130 KiB each.
  RecentCache<DenseModel> dense_models_{128};   // About 1 MiB each.
};

}  // namespace shapeseek
