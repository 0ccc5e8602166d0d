#pragma once

#include <shapeseek/common/matrix.h>

#include <span>

namespace shapeseek {

// The mean of a few small perceptrons, from a hypothesis's inputs to its log odds against an
// unknown object. Without members it gives even odds.
struct Network {
  struct Layer {
    Matrix weights;  // A row for each input, and a column for each output.
    Matrix biases;   // One row.
  };

  // Each layer but the last, which has one output, is rectified.
  using Perceptron = std::vector<Layer>;

  // What numbers() gave.
  static Network fromNumbers(std::span<const float> numbers);
  std::vector<float> numbers() const;

  // Each takes a row for each hypothesis.
  std::vector<float> logOdds(const Matrix& inputs) const;
  Matrix standardized(Matrix inputs) const;

  // The standardized inputs, then the output of each layer.
  static std::vector<Matrix> activations(const Perceptron& perceptron, Matrix standardized);

  Matrix means;  // Of the inputs in training, in one row.
  Matrix deviations;
  std::vector<Perceptron> members;
};

struct SceneNetworks {
  Network regions;    // Whether a region is worth searching.
  Network sightings;  // This and the next are those of scene_decision.h.
  Network contests;
};

// What shapeseek_train has fitted: for objects that were cut out, and for those in scenes.
const Network& cutOutNetwork();
const SceneNetworks& sceneNetworks();

// For damageInputs(): the log odds that the part differs from its model.
const Network& damageNetwork();

// And for ColorMeter's inputs: the log odds that the colours are the model's in this pose.
const Network& colorNetwork();

}  // namespace shapeseek
