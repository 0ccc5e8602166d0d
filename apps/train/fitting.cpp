#include "fitting.h"

#include <shapeseek/common/kernels.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/random.h>

#include <algorithm>
#include <format>
#include <numbers>
#include <ranges>

#include "decision/decision.h"

namespace shapeseek::train {
namespace {

constexpr std::size_t kMembers = 4;  // Their mean is steadier where no example was.
constexpr float kLearningRate = 4e-3F;
constexpr float kWeightDecay = 0.1F;

// The probability of the right answer, which is "unknown" if no hypothesis is right.
float likelihoodOf(const Example& example, const std::vector<float>& probabilities) {
  const bool is_known = std::ranges::contains(example.is_right, true);
  float sum = 0;
  for (const auto& [probability, is_right] : std::views::zip(probabilities, example.is_right))
    sum += is_right || !is_known ? probability : 0;
  return std::max(is_known ? sum : 1 - sum, 1e-7F);
}

// Adam with decoupled weight decay (Loshchilov and Hutter), for one matrix.
class Adam {
 public:
  void step(Matrix& values, const Matrix& gradient, float rate, float decay) {
    if (steps_++ == 0)
      mean_ = square_ = Matrix(values.rows(), values.cols());
    const float first = 1 - std::pow(0.9F, steps_);
    const float second = 1 - std::pow(0.99F, steps_);
    mean_.eigen() += 0.1F * (gradient.eigen() - mean_.eigen());
    square_.eigen() += 0.01F * (gradient.eigen().cwiseAbs2() - square_.eigen());
    values.eigen().array() -= rate * (mean_.eigen().array() / first /
                                          ((square_.eigen().array() / second).sqrt() + 1e-6F) +
                                      decay * values.eigen().array());
  }

 private:
  float steps_ = 0;
  Matrix mean_, square_;
};

Network::Perceptron randomPerceptron(std::size_t inputs, std::size_t first_width, Random& random) {
  Network::Perceptron perceptron;
  for (const std::size_t width : {first_width, first_width / 2, 1UZ}) {
    Matrix weights(inputs, width);
    for (float& weight : weights.eigen().reshaped())
      weight = random.normal() / std::sqrt(static_cast<float>(inputs));
    perceptron.push_back({weights, Matrix(1, width)});
    inputs = width;
  }
  return perceptron;
}

// Of minus the log likelihood, by each hypothesis's log odds.
Matrix lossGradient(std::span<const Example* const> batch, const Matrix& log_odds) {
  Matrix gradient(log_odds.rows(), 1);
  std::size_t row = 0;
  for (const Example* example : batch) {
    const std::vector<float> probabilities =
        probabilitiesOf({log_odds.row(row), log_odds.row(row + example->is_right.size())});
    const float likelihood = likelihoodOf(*example, probabilities);
    for (const auto& [probability, is_right] : std::views::zip(probabilities, example->is_right))
      gradient(row++, 0) = probability - (is_right ? probability / likelihood : 0);
  }
  return gradient;
}

Network::Perceptron fitMember(const Network& scaling, std::vector<const Example*> examples,
                              const FitOptions& options, Random random) {
  Network::Perceptron perceptron = randomPerceptron(scaling.means.cols(), options.width, random);
  std::vector<std::array<Adam, 2>> optimizers(perceptron.size());
  const std::size_t batches = examples.size() / options.batch + 1;
  const auto steps = static_cast<float>(options.epochs * batches);
  float step = 0;
  for (std::size_t epoch = 0; epoch < options.epochs; ++epoch) {
    random.shuffle(examples);
    for (const auto batch : examples | std::views::chunk(options.batch)) {
      Matrix inputs;
      std::vector<float> noises;
      for (const Example* example : batch) {
        inputs.append(example->inputs);
        noises.resize(inputs.rows(), options.input_noise * example->doubt);
      }
      inputs = scaling.standardized(std::move(inputs));
      for (const auto [row, noise] : std::views::enumerate(noises)) {
        for (float& input : std::span(inputs.row(row), inputs.cols()))
          input += std::numbers::sqrt3_v<float> * noise * random.uniform(-1, 1);
      }

      const std::vector<Matrix> outputs = Network::activations(perceptron, std::move(inputs));
      const float rate =
          kLearningRate * (1 + std::cos(std::numbers::pi_v<float> * step++ / steps)) / 2;
      Matrix gradient = lossGradient(batch, outputs.back());
      for (std::size_t k = perceptron.size(); k-- > 0;) {
        Network::Layer& layer = perceptron[k];
        const Matrix of_weights = multiply(outputs[k].transposed(), gradient);
        const Matrix of_biases(gradient.eigen().colwise().sum());
        if (k > 0) {
          gradient = multiply(gradient, layer.weights.transposed());
          gradient.eigen().array() *= (outputs[k].eigen().array() > 0).cast<float>();
        }
        optimizers[k][0].step(layer.weights, of_weights, rate, kWeightDecay);
        optimizers[k][1].step(layer.biases, of_biases, rate, 0);
      }
    }
  }
  return perceptron;
}

}  // namespace

Network fit(const std::vector<Example>& examples, const FitOptions& options, std::uint64_t seed) {
  std::vector<const Example*> taught;
  Matrix inputs;
  for (const Example& example : examples) {
    if (!example.is_held_out) {
      taught.push_back(&example);
      inputs.append(example.inputs);
    }
  }
  Network network;
  network.means = Matrix(inputs.eigen().cast<double>().colwise().mean());
  inputs.eigen().rowwise() -= network.means.eigen().row(0);
  network.deviations =
      Matrix(inputs.eigen().cast<double>().cwiseAbs2().colwise().mean().cwiseSqrt().cwiseMax(0.01));
  network.members.resize(kMembers);
  parallelFor(kMembers, [&](std::size_t i) {
    network.members[i] = fitMember(network, taught, options, Random(seed, i));
  });
  return network;
}

std::string heldOutFigures(const Network& network, const std::vector<Example>& examples) {
  double count = 0;
  double loss = 0;
  double with_truth = 0;
  double sure = 0;
  double wrong = 0;
  std::array<double, 5> excesses{};  // Of the probabilities over the right answers, in five bins.
  for (const Example& example : examples) {
    if (!example.is_held_out)
      continue;
    const std::vector<float> probabilities = probabilitiesOf(network.logOdds(example.inputs));
    const auto best = std::ranges::max_element(probabilities);
    const bool is_right = example.is_right[best - probabilities.begin()];
    ++count;
    loss -= std::log(likelihoodOf(example, probabilities));
    with_truth += std::ranges::contains(example.is_right, true) ? 1 : 0;
    (is_right ? sure : wrong) += *best >= kMatchProbability ? 1 : 0;
    excesses[std::min(static_cast<int>(5 * *best), 4)] += *best - (is_right ? 1 : 0);
  }
  double miscalibration = 0;
  for (const double excess : excesses)
    miscalibration += std::abs(excess) / count;
  return std::format(
      "{} held out, {} with a right hypothesis: log loss {:.3f}, recall {:.3f}, precision {:.3f}, "
      "miscalibration {:.3f}",
      count, with_truth, loss / count, sure / with_truth, sure / (sure + wrong), miscalibration);
}

}  // namespace shapeseek::train
