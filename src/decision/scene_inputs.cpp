#include "decision/scene_inputs.h"

#include <algorithm>
#include <ranges>

#include "decision/inputs.h"

namespace shapeseek {
namespace {

void addSetting(const SceneMeasures::Setting& setting, Inputs& inputs) {
  inputs.addLog(setting.noise, 0.002);
  inputs.addLog(setting.finest_noise, 0.002);
  // Past some point, more pixels do not make a sensor more exact.
  inputs.addLog(std::max(setting.resolution, 0.025F), 0);
  inputs.addLog(setting.pixels, 1);
  inputs.addLog(setting.model_noise, 0.005);
  inputs.addLog(setting.spread, 0);
  inputs.addLog(setting.girth, 0.02);
  inputs.add(setting.steep);
  inputs.add(setting.is_view_guessed ? 1 : 0);
}

void addSights(const SceneMeasures& measures, Inputs& inputs) {
  for (const SceneMeasures::Sights& sights : {measures.all, measures.core}) {
    inputs.add(sights.confirmed);
    inputs.addLog(sights.hidden, 0.02);
    inputs.addLog(sights.violated, 0.005);
    inputs.addLog(1 - sights.confirmed - sights.hidden - sights.violated, 0.03);
  }
  inputs.addLog(measures.out_of_frame, 0.03);
}

void addFit(const Sighting& one, Inputs& inputs) {
  const SceneMeasures::Fit& fit = one.measures.fit;
  for (const auto& [before, behind] : std::views::zip(fit.before, fit.behind)) {
    inputs.addLog(before, 0.01);
    inputs.addLog(behind, 0.005);
  }
  for (const float length : {fit.residual, fit.smooth, fit.broad, fit.peak})
    inputs.addLength(length);
  inputs.addLog(one.evidence.residual / one.evidence.noise, 0.2);
  inputs.addLog(fit.broad / (fit.smooth + 0.001), 0.2);
  for (const float share : {fit.beyond_noise, fit.tilt, fit.crossed, fit.peeled, fit.seen})
    inputs.addLog(share, 0.01);
  inputs.add(fit.creases);
  for (const float share : fit.extents)
    inputs.addShare(share);
  for (const float share : fit.bends)
    inputs.addLog(share, 0.01);
  const StrainMeasures& strain = one.measures.strain;
  inputs.addLog(strain.stretch, 0.004);
  inputs.add(strain.stretch_gain);
  for (const float firmness : strain.firmness)
    inputs.addShare(firmness);
}

void addSurroundings(const SceneMeasures& measures, Inputs& inputs) {
  const SceneMeasures::Outline& outline = measures.outline;
  for (const float share : {outline.stepped, outline.shadowed, outline.stepped + outline.shadowed,
                            outline.occluded, outline.worst_side, outline.fold})
    inputs.add(share);
  for (const float value :
       {outline.continued, outline.run, outline.longest_run, outline.gap_spread})
    inputs.addLog(value, 0.02);
  inputs.addSignedLog(outline.gap, 0.03);
  inputs.add(outline.creased);

  const SceneMeasures::Support& support = measures.support;
  inputs.add(support.share);
  inputs.add(support.share * std::asinh(std::max(-support.clearance, 0.F) / 0.05F));
  inputs.add(support.share * std::asinh(std::max(support.clearance, 0.F) / 0.05F));
  inputs.add(support.share * std::exp(-std::abs(support.clearance) / 0.1F));
  inputs.add(support.flush);
  inputs.add(outline.overshadowed);
  inputs.add(outline.bridged);
  inputs.add(outline.stepped + outline.shadowed - outline.overshadowed - outline.bridged);
}

// The pixels at which one agrees with the scene far better than the other, in blocks of four so
// that a sliver along an outline does not count. A small hole does.
float areaWon(const Footprint& one, const Footprint& other, const Window& window) {
  constexpr int kClearly = 60;
  const auto wins = [&](const Pixel& pixel) {
    return one.at(pixel, window.level).agreement - other.at(pixel, window.level).agreement >
           kClearly;
  };
  float won = 0;
  for (int v = 0; v < window.size.y(); ++v) {
    for (int u = 0; u < window.size.x(); ++u) {
      const Pixel pixel = window.corner + Pixel(u, v);
      if (wins(pixel) && wins(pixel + Pixel(1, 0)) && wins(pixel + Pixel(0, 1)) && wins(pixel + 1))
        ++won;
    }
  }
  return won * static_cast<float>(1 << 2 * window.level);
}

float totalAgreement(const Footprint& footprint) {
  int sum = 0;
  for (const Footprint::Cell& cell : footprint.cells)
    sum += cell.agreement;
  return static_cast<float>(sum) / 100 * static_cast<float>(1 << 2 * footprint.window.level);
}

// Paired tests, in which the noise that both share cancels.
void addLead(const Sighting& one, const Sighting* rival, Inputs& inputs) {
  const Sighting& other = rival != nullptr ? *rival : one;
  float won = 0;
  float lost = 0;
  if (rival != nullptr) {
    const Window window = enclosing(one.footprint.window, other.footprint.window);
    won = areaWon(one.footprint, other.footprint, window);
    lost = areaWon(other.footprint, one.footprint, window);
  }
  const float area = std::max(one.confirmed_area, other.confirmed_area);
  inputs.add(rival != nullptr ? 1 : 0);
  inputs.addSignedLog(one.log_odds - other.log_odds, 2);
  inputs.addSignedLog((totalAgreement(one.footprint) - totalAgreement(other.footprint)) / area,
                      0.01);
  inputs.addSignedLog((won - lost) / area, 0.003);
  inputs.add((won - lost) / (won + lost + 0.003 * area));
  inputs.addSignedLog(std::log(one.confirmed_area / other.confirmed_area), 0.2);
}

void addNeighbours(const Sighting& one, std::span<const Sighting* const> others, Inputs& inputs) {
  float copies = 0;
  float claimed = 0;
  float inside = 0;
  for (const Sighting* other : others) {
    if (areRivals(one, *other))
      continue;
    const float weight = 1 / (1 + std::exp(-other->log_odds));
    copies += other->hypothesis.model == one.hypothesis.model ? weight : 0;
    if (other->log_odds > one.log_odds &&
        intersect(one.footprint.window, other->footprint.window)) {
      claimed += weight * shareClaimed(one, *other);
      const float depth = std::max(one.tolerance, 0.1F * std::min(one.gauge, other->gauge));
      inside += weight * std::max(shareInside(one, *other, depth), shareInside(*other, one, depth));
    }
  }
  inputs.addLog(std::min(copies, 6.F), 0.5);
  inputs.addLog(claimed, 0.05);
  inputs.addLog(inside, 0.03);
}

}  // namespace

Matrix inputsOf(const Sighting& sighting) {
  Inputs inputs;
  addSetting(sighting.measures.setting, inputs);
  addSights(sighting.measures, inputs);
  addFit(sighting, inputs);
  addSurroundings(sighting.measures, inputs);
  return inputs.row();
}

Matrix inputsOf(std::span<const Sighting* const> rivals, std::span<const Sighting* const> others) {
  Matrix rows;
  for (const Sighting* one : rivals) {
    Inputs inputs;
    inputs.add(one->log_odds);
    inputs.addLength(one->measures.fit.smooth);
    inputs.addLog(one->evidence.residual / one->evidence.noise, 0.2);
    inputs.add(one->measures.all.confirmed);
    for (const bool same_model : {true, false}) {
      const auto rival = std::ranges::find_if(rivals, [&](const Sighting* other) {
        return other != one && (other->hypothesis.model == one->hypothesis.model) == same_model;
      });
      addLead(*one, rival != rivals.end() ? *rival : nullptr, inputs);
    }
    addNeighbours(*one, others, inputs);
    rows.append(inputs.row());
  }
  return rows;
}

float shareClaimed(const Sighting& one, const Sighting& other) {
  constexpr std::size_t kPixels = 96;
  if (!intersect(one.footprint.window, other.footprint.window))
    return 0;
  const auto some = one.confirmed | std::views::take(kPixels);
  const auto claimed = std::ranges::count_if(some, [&](const Pixel& pixel) {
    return other.footprint.at(pixel, one.footprint.window.level).sight == Sight::kConfirmed;
  });
  return static_cast<float>(claimed) / static_cast<float>(some.size());
}

bool areRivals(const Sighting& one, const Sighting& other) {
  constexpr float kMostShared = 0.35F;
  return shareClaimed(one, other) > kMostShared || shareClaimed(other, one) > kMostShared;
}

bool clearlyLeads(const Sighting& one, const Sighting& other) {
  const Window window = enclosing(one.footprint.window, other.footprint.window);
  return areaWon(one.footprint, other.footprint, window) >
         2 * areaWon(other.footprint, one.footprint, window) +
             static_cast<float>(1 << 2 * window.level);
}

float shareInside(const Assessment& one, const Assessment& other, float depth) {
  const SurfelList& surface = *other.hypothesis.surface;
  const Alignment motion =
      other.hypothesis.model_from_scan * one.hypothesis.model_from_scan.inverse();
  const Surfels moved = motion.apply(one.hypothesis.surface->surfels(), 64);
  const std::vector<std::uint32_t> nearest = surface.nearest(moved, 1024, 0);
  const float spacing = std::sqrt(surface.surfels().area / 1024);
  std::size_t inside = 0;
  for (std::size_t i = 0; i < moved.size(); ++i) {
    const Eigen::Vector3f offset = moved.points[i] - surface.surfels().points[nearest[i]];
    const float height = offset.dot(surface.surfels().normals[nearest[i]]);
    // Beside a thin sheet, the nearest surfel may be the far side's.
    const float aside = std::sqrt(std::abs(offset.squaredNorm() - height * height));
    inside += -height > depth && aside < std::max(-0.75F * height, spacing) ? 1 : 0;
  }
  return static_cast<float>(inside) / static_cast<float>(moved.size());
}

}  // namespace shapeseek
