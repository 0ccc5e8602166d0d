#pragma once

#include <shapeseek/identification/identifier.h>

#include "identification/proposer.h"

namespace shapeseek {

// What identifying and detecting keep of a database.
class Identifier::Stages {
 public:
  explicit Stages(Collection::ConstPtr collection) : models(std::move(collection)) {}

  StoredModels models;
  Proposer proposer{models};
};

}  // namespace shapeseek
