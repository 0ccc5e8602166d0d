#pragma once

#include "identification/deadline.h"
#include "identification/stored_models.h"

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
    float votes;
  };

  PrincipalBox box = {};
  std::vector<std::vector<multiscale::Level>> described = {};
  std::vector<Entry> entries = {};  // Most votes first.
};

// From a scan's local features to rough poses of the models that share them. Threads may share it.
class Proposer {
 public:
  // The models must outlive it.
  explicit Proposer(const StoredModels& models) : models_(models) {}

  // Describes the scan, and finds up to `count` models that share its words.
  Shortlist shortlist(const Surfels& scan, const std::vector<bool>& admitted, bool any_scale,
                      std::size_t count) const;

  // Orders entries [begin, end) by how well a few features place each model on the scan. Among
  // thousands of models of one family, that tells far more than their votes do.
  void screen(const Surfels& scan, Shortlist& shortlist, std::size_t begin, std::size_t end,
              const Deadline& deadline) const;

  // Turns matching features and proportions into rough poses, for entries [begin, end) of the
  // shortlist.
  std::vector<Hypothesis> propose(const Surfels& scan, const Shortlist& shortlist,
                                  std::size_t begin, std::size_t end) const;

 private:
  struct Index {
    explicit Index(const Collection& models);

    multiscale::Codebook codebook;
    InvertedFile words;
  };

  const StoredModels& models_;
  RecentCache<Index> index_{1};  // A query that starts from a good guess never reads it.
};

}  // namespace shapeseek
