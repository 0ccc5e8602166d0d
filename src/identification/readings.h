#pragma once

#include "geometry/support.h"
#include "identification/cut_out_search.h"

namespace shapeseek {

// One way to take a scan: as all object, or as an object on a table.
struct Reading {
  Scan scan;
  CutOutResult found;
  std::optional<Support> support = {};  // What was taken away.

  // Aligns the likeliest hypothesis, which there must be, with its model's triangles.
  void alignExactly(const StoredModels& models);

  // The inputs of damageNetwork() for that hypothesis. A precise scan is aligned exactly first.
  Matrix examine(const StoredModels& models);
};

// searchCutOut() for each reading, until one leaves no doubt. The likeliest comes first.
std::vector<Reading> searchReadings(const Identifier::Stages& stages, const Shape& shape,
                                    const IdentifyOptions& options, const Deadline& deadline,
                                    const Network& network = cutOutNetwork());

}  // namespace shapeseek
