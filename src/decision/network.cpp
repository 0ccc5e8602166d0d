#include "decision/network.h"

#include <shapeseek/common/kernels.h>

namespace shapeseek {

Network Network::fromNumbers(std::span<const float> numbers) {
  const auto take = [&](std::size_t count) {
    return std::exchange(numbers, numbers.subspan(count)).first(count);
  };
  const auto count = [&] { return static_cast<std::size_t>(take(1)[0]); };
  const auto matrix = [&] {
    const std::size_t rows = count();
    Matrix result(rows, count());
    std::ranges::copy(take(rows * result.cols()), result.row(0));
    return result;
  };
  Network network{matrix(), matrix(), std::vector<Perceptron>(count())};
  for (Perceptron& perceptron : network.members) {
    perceptron.resize(count());
    for (Layer& layer : perceptron)
      layer = {matrix(), matrix()};
  }
  return network;
}

std::vector<float> Network::numbers() const {
  std::vector<float> numbers;
  const auto put = [&](const Matrix& matrix) {
    numbers.push_back(static_cast<float>(matrix.rows()));
    numbers.push_back(static_cast<float>(matrix.cols()));
    numbers.append_range(std::span(matrix.row(0), matrix.rows() * matrix.cols()));
  };
  put(means);
  put(deviations);
  numbers.push_back(static_cast<float>(members.size()));
  for (const Perceptron& perceptron : members) {
    numbers.push_back(static_cast<float>(perceptron.size()));
    for (const Layer& layer : perceptron) {
      put(layer.weights);
      put(layer.biases);
    }
  }
  return numbers;
}

Matrix Network::standardized(Matrix inputs) const {
  constexpr float kFarthest = 4;  // Deviations. Nothing was learned of what lies beyond.
  for (std::size_t i = 0; i < inputs.rows(); ++i) {
    for (std::size_t j = 0; j < inputs.cols(); ++j)
      inputs(i, j) =
          std::clamp((inputs(i, j) - means(0, j)) / deviations(0, j), -kFarthest, kFarthest);
  }
  return inputs;
}

std::vector<Matrix> Network::activations(const Perceptron& perceptron, Matrix standardized) {
  std::vector<Matrix> outputs;
  outputs.push_back(std::move(standardized));
  for (const Layer& layer : perceptron) {
    Matrix output = multiply(outputs.back(), layer.weights);
    output.eigen().rowwise() += layer.biases.eigen().row(0);
    if (&layer != &perceptron.back())
      output.eigen() = output.eigen().cwiseMax(0);
    outputs.push_back(std::move(output));
  }
  return outputs;
}

std::vector<float> Network::logOdds(const Matrix& inputs) const {
  std::vector<float> log_odds(inputs.rows());
  for (const Perceptron& perceptron : members) {
    const Matrix output = std::move(activations(perceptron, standardized(inputs)).back());
    for (std::size_t i = 0; i < log_odds.size(); ++i)
      log_odds[i] += output(i, 0) / static_cast<float>(members.size());
  }
  return log_odds;
}

}  // namespace shapeseek
