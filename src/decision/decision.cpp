#include "decision/decision.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "decision/color_meter.h"
#include "decision/inputs.h"

namespace shapeseek {
namespace {

// The least difference between two fits that counts. Even under a perfect scan, the discs that
// stand for a model leave gaps and blur its edges.
float resolutionOf(std::span<const VerifiedHypothesis> hypotheses) {
  constexpr float kGrain = 0.024F;  // In the model's radii.
  return std::ranges::min(hypotheses | std::views::transform([](const VerifiedHypothesis& one) {
                            return std::max(one.tolerance, kGrain * one.model.radius * one.size);
                          }));
}

float closeness(float distance, float resolution) {
  const float ratio = distance / (0.85F * resolution);
  const float root = 1 / (1 + ratio * ratio);
  return root * root;
}

void addScanAndModel(const VerifiedHypothesis& one, Inputs& inputs) {
  inputs.addLength(one.scan.scatter);
  inputs.addLength(one.scan.resolution);
  inputs.addLog(one.scan.surfels, 1);
  inputs.add(one.scan.interior);
  for (const float share : {one.scan.extents[0], one.scan.extents[1]})
    inputs.addShare(share);
  for (const float share : {one.scan.bends[0], one.scan.bends[1]})
    inputs.addLog(share, 0.01);
  inputs.add(one.scan.is_view ? 1 : 0);
  inputs.add(one.scan.is_view_guessed ? 1 : 0);
  inputs.addLog(one.model.radius, 0);
  inputs.addLength(one.model.noise);
  inputs.add(one.scan.grain);
  inputs.addLog(one.scan.area, 0.1);
  inputs.addLog(one.scan.support, 0.1);
}

void addSurfaces(const VerifiedHypothesis& one, Inputs& inputs) {
  const Evidence& evidence = one.evidence;
  const ResidualMeasures& residual = one.residual;
  for (const float share : residual.beyond_size)
    inputs.addShare(share);
  for (const float share : residual.beyond_noise)
    inputs.addShare(share);
  for (const double share : {1 - evidence.explained, evidence.misfit, evidence.foreign})
    inputs.addShare(share);
  for (const float share : {residual.interior_off, residual.interior_far, residual.tilt,
                            residual.crossed, residual.specks, residual.distant, residual.sunken})
    inputs.addShare(share);
  inputs.addLength(evidence.residual / one.size);
  for (const float length : {residual.interior_residual, residual.rough, residual.smooth,
                             residual.broad, residual.peak, residual.least})
    inputs.addLength(length);
  inputs.addLog(evidence.residual / evidence.noise, 0.2);
  inputs.addLog(residual.smooth / (residual.rough + 0.001), 0.2);
  inputs.addLog(residual.broad / (residual.smooth + 0.001), 0.2);

  inputs.addSignedLog(one.growth.change, 0.02);
  inputs.add(one.growth.gain);
  inputs.add(one.growth.gain * std::min(std::abs(one.growth.change), 0.06F));
  const StrainMeasures& strain = one.strain;
  inputs.addLog(strain.stretch, 0.004);
  inputs.add(strain.stretch_gain);
  for (const float firmness : strain.firmness)
    inputs.addShare(firmness);
}

void addCoverage(const VerifiedHypothesis& one, Inputs& inputs) {
  inputs.addLog(one.evidence.seen, 0.02);
  inputs.add(one.outline.ends);
  inputs.addSignedLog(one.outline.gap, 0.02);
  inputs.add(one.outline.spread);
  const ViewMeasures& view = one.view;
  inputs.add(one.evidence.covered);
  inputs.addShare(one.evidence.violated);
  for (const float share : {view.hidden, view.unseen, view.holes})
    inputs.addLog(share, 0.01);
  inputs.add(view.unseen);
  inputs.add(view.steep);
  inputs.add(view.outlined);
}

// Paired tests, in which the noise that both fits share cancels. The sign test counts the surfels
// that one explains well and the other not at all, and so sees a small hole that a mean drowns.
void addLead(const VerifiedHypothesis& one, const VerifiedHypothesis* rival, float resolution,
             Inputs& inputs) {
  constexpr float kSurfelsPerSample = 16;  // Neighbours share their noise.
  float squares = 0;
  float won = 0;
  float lost = 0;
  for (std::size_t i = 0; rival != nullptr && i < one.distances.size(); ++i) {
    const float own = one.distances[i];
    const float other = rival->distances[i];
    const float gain = closeness(own, resolution) - closeness(other, resolution);
    squares += gain * gain;
    won += other > resolution && other > 2.5F * own ? 1 : 0;
    lost += own > resolution && own > 2.5F * other ? 1 : 0;
  }
  const VerifiedHypothesis& other = rival != nullptr ? *rival : one;
  const float chance = std::sqrt(squares * kSurfelsPerSample) / one.scan.surfels;
  inputs.add(rival != nullptr ? 1 : 0);
  inputs.addSignedLog(one.fit - other.fit, 0.005);
  inputs.addSignedLog((one.fit - other.fit) / (chance + 0.001), 1);
  inputs.addSignedLog((won - lost) / std::sqrt(won + lost + 1), 1);
  inputs.addSignedLog(one.evidence.covered - other.evidence.covered, 0.05);
}

// The best fit among the other hypotheses of the same model, or among those of other models.
const VerifiedHypothesis* rivalOf(const VerifiedHypothesis& one,
                                  std::span<const VerifiedHypothesis> all, bool same_model) {
  const VerifiedHypothesis* best = nullptr;
  for (const VerifiedHypothesis& other : all) {
    if (&other != &one && (other.hypothesis.model == one.hypothesis.model) == same_model &&
        (best == nullptr || other.fit > best->fit))
      best = &other;
  }
  return best;
}

// Of two that fit alike, the one that needs less of itself to be hidden is the likelier.
double coverageLag(const VerifiedHypothesis& one, std::span<const VerifiedHypothesis> all) {
  constexpr float kAlike = 0.03F;
  double lag = 0;
  for (const VerifiedHypothesis& other : all) {
    if (other.fit > one.fit - kAlike)
      lag = std::max(lag, other.evidence.covered - one.evidence.covered);
  }
  return lag;
}

// Where many stored models nearly fit, one that is not stored may well fit too.
std::size_t countModels(std::span<const VerifiedHypothesis> hypotheses) {
  return std::set(std::from_range,
                  hypotheses | std::views::transform([](const VerifiedHypothesis& one) {
                    return one.hypothesis.model;
                  }))
      .size();
}

}  // namespace

void rankByFit(std::vector<VerifiedHypothesis>& hypotheses) {
  if (hypotheses.empty())
    return;
  const float resolution = resolutionOf(hypotheses);
  for (VerifiedHypothesis& one : hypotheses) {
    float sum = 0;
    for (const float distance : one.distances)
      sum += closeness(distance, resolution);
    one.fit = sum / static_cast<float>(one.distances.size());
  }
  std::ranges::stable_sort(hypotheses, std::greater(), &VerifiedHypothesis::fit);
}

Matrix inputsOf(std::span<const VerifiedHypothesis> hypotheses) {
  Matrix rows;
  if (hypotheses.empty())
    return rows;
  const float resolution = resolutionOf(hypotheses);
  const auto models = static_cast<double>(countModels(hypotheses));
  for (const VerifiedHypothesis& one : hypotheses) {
    Inputs inputs;
    addScanAndModel(one, inputs);
    addSurfaces(one, inputs);
    addCoverage(one, inputs);
    for (const bool same_model : {true, false})
      addLead(one, rivalOf(one, hypotheses, same_model), resolution, inputs);
    inputs.addLog(coverageLag(one, hypotheses), 0.05);
    inputs.addLog(models, 0);
    inputs.addLog(static_cast<double>(one.scan.breadth.models), 10);
    inputs.add(one.scan.breadth.any_scale ? 1 : 0);
    rows.append(inputs.row());
  }
  return rows;
}

std::vector<float> probabilitiesOf(std::vector<float> log_odds) {
  const float highest =
      std::ranges::fold_left(log_odds, 0.F, [](float a, float b) { return std::max(a, b); });
  float total = std::exp(-highest);
  for (float& value : log_odds)
    total += value = std::exp(value - highest);
  for (float& value : log_odds)
    value /= total;
  return log_odds;
}

void decide(std::vector<VerifiedHypothesis>& hypotheses, const Network& network) {
  rankByFit(hypotheses);
  const std::vector<float> probabilities = probabilitiesOf(network.logOdds(inputsOf(hypotheses)));
  for (auto [one, probability] : std::views::zip(hypotheses, probabilities))
    one.probability = probability;
  weighByColor(assessmentsOf(hypotheses));
  std::ranges::stable_sort(hypotheses, std::greater(), &VerifiedHypothesis::probability);
}

float totalProbability(std::span<const VerifiedHypothesis> hypotheses) {
  return std::ranges::fold_left(
      hypotheses | std::views::transform(&VerifiedHypothesis::probability), 0.F, std::plus());
}

std::size_t countRivals(std::span<const VerifiedHypothesis> decided) {
  return std::ranges::count_if(decided | std::views::drop(1), [&](const VerifiedHypothesis& one) {
    return one.probability >= kLeastRivalShare * decided[0].probability;
  });
}

}  // namespace shapeseek
