#pragma once

#include <shapeseek/decision/scan_examiner.h>
#include <shapeseek/identification/identifier.h>

#include "identification/deadline.h"
#include "identification/recent_cache.h"
#include "identification/sketch.h"

namespace shapeseek {

// A described scan, and the models that its features vote for.
struct Shortlist {
  // One assumption about size: the features of `described[shift]` stand for a model's features
  // `lift` levels higher, if the scan is multiplied by `scale`.
  struct Sizing {
    std::size_t shift;
    int lift;
    float scale;
  };

  struct Entry {
    std::size_t model;
    Sizing sizing;
  };

  std::vector<std::vector<ladder::Level>> described;
  std::vector<Entry> entries;  // Most votes first.
};

// The steps from a scan to placed models. Identifying and detecting chain them in their own ways.
class Identifier::Stages {
 public:
  explicit Stages(Collection::ConstPtr models) : models_(std::move(models)) {}

  const Collection& models() const { return *models_; }

  // Which models the filter admits.
  std::vector<bool> admittedBy(const ModelFilter& filter) const;

  // Describes the scan, and finds up to `count` models that share its words.
  Shortlist shortlist(const Surfels& scan, const std::vector<bool>& admitted, bool any_scale,
                      std::size_t count) const;

  // Orders entries [begin, end) by how well a few features place each model on the scan. Among
  // thousands of models of one family, that tells far more than their votes do.
  void screen(const Surfels& scan, Shortlist& shortlist, std::size_t begin, std::size_t end,
              const Deadline& deadline) const;

  // Turns matching features into rough poses, for entries [begin, end) of the shortlist.
  std::vector<Hypothesis> propose(const Surfels& scan, const Shortlist& shortlist,
                                  std::size_t begin, std::size_t end) const;

  // The findings, best first, without those that put a model where a better one does.
  std::vector<Finding> distinctPlaces(std::vector<Finding> findings) const;

  // See ScanExaminer::alternatives().
  std::vector<Hypothesis> alternativesTo(const Finding& finding,
                                         const ScanExaminer& examiner) const;

  // A user's pose between the files' coordinates, as one between working coordinates.
  Hypothesis hypothesisOf(const PoseGuess& guess, const Shape& scan) const;

  // A finding in the files' coordinates. `scan` is in working coordinates.
  Recognition recognitionOf(const Finding& finding, const Shape& scan, bool is_verified) const;

  std::shared_ptr<const DenseModel> denseModel(std::size_t model) const;

 private:
  struct Index {
    explicit Index(const Collection& models);

    ladder::Codebook codebook;
    InvertedFile words;
  };

  std::vector<Symmetry> nearSymmetries(std::size_t model) const;
  std::shared_ptr<const ladder::Sketch> sketch(std::size_t model) const;
  std::shared_ptr<const SurfelList> outline(std::size_t model) const;

  Collection::ConstPtr models_;
  RecentCache<Index> index_{1};                 // Tracking from a guess never reads it.
  RecentCache<ladder::Sketch> sketches_{1024};  // About 115 KiB each.
  RecentCache<DenseModel> dense_models_{128};   // About 1 MiB each.
  RecentCache<std::vector<Symmetry>> symmetries_{1024};
  RecentCache<std::vector<Symmetry>> near_symmetries_{1024};
};

}  // namespace shapeseek
