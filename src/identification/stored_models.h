#pragma once

#include <shapeseek/identification/identification.h>

#include "decision/measures.h"
#include "geometry/signed_surface.h"
#include "identification/recent_cache.h"
#include "identification/sketch.h"
#include "registration/pose_sweep.h"
#include "registration/rival_poses.h"

namespace shapeseek {

// A database's models, in the forms that aligning needs. Each is made when it is first asked for.
// Threads may share it.
class StoredModels {
 public:
  explicit StoredModels(Collection::ConstPtr collection) : collection_(std::move(collection)) {}

  const Collection& collection() const { return *collection_; }
  const ModelInfo& info(std::size_t model) const { return collection_->models()[model]; }

  // Which models the filter admits.
  std::vector<bool> admittedBy(const ModelFilter& filter) const;

  std::shared_ptr<const multiscale::Sketch> sketch(std::size_t model) const;
  std::shared_ptr<const DenseModel> dense(std::size_t model) const;
  std::shared_ptr<const PoseSweep> sweep(std::size_t model) const;
  std::shared_ptr<const SignedSurface> solid(std::size_t model) const;

  // Thickened. It is empty for a model without colour.
  std::shared_ptr<const Paint> paint(std::size_t model) const;

  std::vector<Symmetry> symmetries(std::size_t model) const;

  // The turns that leave all of a model in place but a small detail.
  std::vector<Symmetry> nearSymmetries(std::size_t model) const;
  std::shared_ptr<const std::vector<DetailTurn>> detailTurns(std::size_t model) const;

  // The turns under which a poor sensor may take a model for itself. The first is none.
  std::shared_ptr<const std::vector<Alignment>> looseTurns(std::size_t model) const;

  // A user's pose between the files' coordinates, as one between working coordinates.
  Hypothesis hypothesisOf(const PoseGuess& guess, const Shape& scan) const;

  // The way back to the files' coordinates. `scan` is in working coordinates.
  Recognition recognitionOf(const Assessment& verified, const Shape& scan,
                            bool with_symmetries) const;

 private:
  Collection::ConstPtr collection_;
  RecentCache<multiscale::Sketch> sketches_{1024};  // About 115 KiB each.
  RecentCache<DenseModel> dense_models_{128};       // About 1 MiB each.
  RecentCache<PoseSweep> sweeps_{512};              // About 250 KiB each.
  RecentCache<SignedSurface> solids_{32};           // About 100 bytes a triangle.
  RecentCache<Paint> paints_{512};                  // Up to 450 KiB each.
  RecentCache<std::vector<Symmetry>> symmetries_{1024};
  RecentCache<std::vector<Symmetry>> near_symmetries_{1024};
  RecentCache<std::vector<DetailTurn>> detail_turns_{1024};
  RecentCache<std::vector<Alignment>> loose_turns_{1024};
};

}  // namespace shapeseek
