#include "decision/scene_meter.h"

#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/sampling.h>

#include <algorithm>
#include <ranges>

#include "decision/strain.h"
#include "decision/surroundings.h"

namespace shapeseek {
namespace {

constexpr float kSteepCosine =
    0.35F;  // The cosine between a normal and a ray, below which sensors fail.
constexpr std::size_t kSample = 384;  // Pixels, for what is too slow for all.

// One pixel that sees the model.
struct Reading {
  Pixel pixel;
  float behind;  // From the model to the measured point, along the normal. Infinite if missing.
  bool is_core;
  Sight sight;
};

class SceneMeter {
 public:
  SceneMeter(const SceneView& scene, const ModelView& view, Sighting& sighting)
      : scene_(scene),
        image_(scene.levels[view.window().level]),
        view_(view),
        sighting_(sighting),
        measures_(sighting.measures),
        gauge_(sighting.gauge) {}

  void read();
  void setTolerance(float model_noise);
  void classify();
  void measureDistances();
  void measureSmoothness();
  void measurePeeling();
  void measureShape();

 private:
  const SceneView& scene_;
  const RangeImage& image_;
  const ModelView& view_;
  Sighting& sighting_;
  SceneMeasures& measures_;
  float gauge_;
  float width_ = 0;  // Of a pixel at the model.
  std::vector<Reading> readings_;
};

void SceneMeter::read() {
  readings_.reserve(view_.pixels().size());
  float outline = 1;
  for (const Pixel& pixel : view_.pixels()) {
    const Eigen::Vector3f point = view_.point(pixel);
    const float cosine = -view_.normal(pixel).dot(point) / point.z();
    const bool is_on_outline = view_.isOnOutline(pixel);
    readings_.push_back({pixel, (image_.depth(pixel) - point.z()) * std::max(cosine, kSteepCosine),
                         cosine > kSteepCosine && !is_on_outline, Sight::kMissing});
    outline += is_on_outline ? 1 : 0;
    measures_.setting.steep += cosine > kSteepCosine ? 0 : 1;
    measures_.out_of_frame += image_.contains(pixel) ? 0 : 1;
  }
  const auto pixels = static_cast<float>(readings_.size());
  const float depth = view_.depth(readings_[readings_.size() / 2].pixel);
  width_ = image_.pixelWidth(depth);
  measures_.out_of_frame /= pixels;
  measures_.setting.steep /= pixels;
  measures_.setting.pixels = pixels;
  measures_.setting.girth = 2 * pixels / outline * width_ / gauge_;
  measures_.setting.resolution = scene_.pitch * depth / gauge_;
  measures_.setting.is_view_guessed = scene_.is_guessed;
}

void SceneMeter::setTolerance(float model_noise) {
  constexpr float kNear = 0.2F;          // In gauges. Farther points say nothing of the residual.
  constexpr float kLeastNoise = 0.004F;  // Even a perfect scan differs by tessellation and wear.
  constexpr float kMostBend = 0.04F;     // A sensor's systematic error, at its worst.
  constexpr float kDeviations = 3.5F;
  std::vector<Pixel> near;
  std::vector<float> distances;
  for (const std::size_t i : spreadIndices(readings_.size(), kSample)) {
    if (const Reading& one = readings_[i]; one.is_core && std::abs(one.behind) < kNear * gauge_) {
      near.push_back(one.pixel);
      distances.push_back(std::abs(one.behind));
    }
  }
  const float noise = image_.noiseAt(near);
  const int scale = 1 << view_.window().level;
  for (Pixel& pixel : near)
    pixel = pixel * scale + scale / 2;
  measures_.setting.noise = noise / gauge_;
  measures_.setting.finest_noise = scene_.levels[0].noiseAt(near) / gauge_;
  measures_.setting.model_noise = model_noise / gauge_;

  Evidence& evidence = sighting_.evidence;
  const float residual = near.empty() ? kNear * gauge_ : 1.48F * quantile(distances, 0.5);
  const float expected =
      std::max({1.4F * std::hypot(noise, model_noise), kLeastNoise * gauge_, 0.08F * width_});
  evidence.residual = residual;
  evidence.noise = expected;
  measures_.fit.residual = residual / gauge_;
  sighting_.tolerance = kDeviations * std::max(expected, std::min(residual, kMostBend * gauge_));
}

void SceneMeter::classify() {
  // Agreements have a width that does not follow the residual, so that those of rivals compare.
  const float width = std::max(0.06F * gauge_, 4 * static_cast<float>(sighting_.evidence.noise));
  Footprint& footprint = sighting_.footprint = {view_.window(), {}};
  footprint.cells.resize(footprint.window.size.prod());
  std::array<std::array<float, 5>, 2> counts{};
  std::vector<Pixel> confirmed;
  for (Reading& one : readings_) {
    float agreement = 0;
    if (one.behind != RangeImage::kEmpty) {
      const float root = 1 / (1 + one.behind * one.behind / (width * width));
      agreement = one.behind > 0 && one.is_core ? 2 * root - 1 : root;
      one.sight = std::abs(one.behind) <= sighting_.tolerance ? Sight::kConfirmed
                  : one.behind < 0                            ? Sight::kHidden
                                                              : Sight::kViolated;
    }
    footprint.cells[footprint.window.indexOf(one.pixel)] = {
        one.sight, static_cast<std::int8_t>(100 * agreement)};
    ++counts[one.is_core ? 1 : 0][std::to_underlying(one.sight)];
    if (one.sight == Sight::kConfirmed)
      confirmed.push_back(one.pixel);
  }
  for (const auto& [all, core] : std::views::zip(counts[0], counts[1]))
    all += core;
  const auto shares_of = [](const std::array<float, 5>& of_sights) {
    const float total = std::ranges::fold_left(of_sights, 1e-3F, std::plus());
    const auto share = [&](Sight sight) { return of_sights[std::to_underlying(sight)] / total; };
    return SceneMeasures::Sights{share(Sight::kConfirmed), share(Sight::kHidden),
                                 share(Sight::kViolated)};
  };
  measures_.all = shares_of(counts[0]);
  measures_.core = shares_of(counts[1]);
  sighting_.confirmed = select(confirmed, spreadIndices(confirmed.size(), kSample));
  sighting_.confirmed_area = static_cast<float>(confirmed.size() << 2 * view_.window().level);
}

void SceneMeter::measureDistances() {
  SceneMeasures::Fit& fit = measures_.fit;
  const auto noise = static_cast<float>(sighting_.evidence.noise);
  float measured = 1e-3F;
  float confirmed = 1e-3F;
  for (const Reading& one : readings_) {
    if (!one.is_core || one.sight == Sight::kMissing)
      continue;
    ++measured;
    for (std::size_t k = 0; k < SceneMeasures::Fit::kLimits.size(); ++k) {
      fit.before[k] += -one.behind > SceneMeasures::Fit::kLimits[k] * gauge_ ? 1 : 0;
      fit.behind[k] += one.behind > SceneMeasures::Fit::kLimits[k] * gauge_ ? 1 : 0;
    }
    if (one.sight == Sight::kConfirmed) {
      ++confirmed;
      fit.beyond_noise += std::abs(one.behind) > 2 * noise ? 1 : 0;
      fit.creases += image_.crease(one.pixel);
    }
  }
  for (const auto& [before, behind] : std::views::zip(fit.before, fit.behind)) {
    before /= measured;
    behind /= measured;
  }
  fit.beyond_noise /= confirmed;
  fit.creases /= confirmed;
}

// Noise averages out within a cell. Another shape does not, and neither does a sensor's bias.
void SceneMeter::measureSmoothness() {
  const Window& window = view_.window();
  const auto deviation_between = [&](float gauges, float* peak) {
    const int side = std::max(static_cast<int>(std::lround(gauges * gauge_ / width_)), 2);
    const Pixel cells = window.size / side + 1;
    std::vector<Eigen::Array2f> sums(cells.prod(), Eigen::Array2f::Zero());
    for (const Reading& one : readings_) {
      if (one.is_core && std::abs(one.behind) < 1.5F * sighting_.tolerance) {
        const Pixel at = (one.pixel - window.corner) / side;
        sums[at.y() * cells.x() + at.x()] += Eigen::Array2f(one.behind / gauge_, 1);
      }
    }
    Eigen::Array2f total(0, 1e-3F);
    std::vector<float> means;
    for (const Eigen::Array2f& sum : sums) {
      if (sum.y() > 0) {
        total += Eigen::Array2f(sum.x() * sum.x() / sum.y(), sum.y());
        means.push_back(std::abs(sum.x()) / (sum.y() + 1));
      }
    }
    if (peak != nullptr)
      *peak = quantile(std::move(means), 0.97);
    return std::sqrt(total.x() / total.y());
  };
  measures_.fit.smooth = deviation_between(0.17F, &measures_.fit.peak);
  measures_.fit.broad = deviation_between(0.5F, nullptr);
}

void SceneMeter::measurePeeling() {
  const Footprint& footprint = sighting_.footprint;
  float border = 1;
  float peeled = 0;
  for (const Reading& one : readings_) {
    if (one.sight != Sight::kConfirmed)
      continue;
    for (const Pixel& step : {Pixel(1, 0), Pixel(-1, 0), Pixel(0, 1), Pixel(0, -1)}) {
      const Pixel next = one.pixel + step;
      const Sight sight = footprint.cells[footprint.window.indexOf(next)].sight;
      if (sight == Sight::kConfirmed)
        continue;
      ++border;
      if (one.is_core && (sight == Sight::kHidden || sight == Sight::kViolated) &&
          std::abs(image_.depth(next) - image_.depth(one.pixel)) < 2 * width_ &&
          std::max(image_.crease(next), image_.crease(one.pixel)) < 0.5F)
        ++peeled;
    }
  }
  measures_.fit.peeled = peeled / border;
}

void SceneMeter::measureShape() {
  SceneMeasures::Fit& fit = measures_.fit;
  Surfels measured;
  Surfels model;
  std::vector<std::uint32_t> own;
  for (const Pixel& pixel : sighting_.confirmed) {
    const Eigen::Vector3f point = view_.point(pixel);
    const Eigen::Vector3f& normal = view_.normal(pixel);
    own.push_back(own.size());
    measured.points.push_back(image_.point(pixel));
    measured.normals.push_back(image_.normal(pixel));
    model.points.push_back(point);
    model.normals.push_back(normal);
    const float cosine = normal.dot(measured.normals.back());
    fit.crossed += cosine < 0.7F ? 1 : 0;
    fit.tilt += 1 - std::max(cosine, 0.7F);
    fit.seen += 1 / std::max(-normal.dot(point) / point.z(), kSteepCosine);
  }
  const auto count = static_cast<float>(own.size());
  fit.crossed /= count;
  fit.tilt /= count;
  fit.seen *= measures_.all.confirmed * measures_.setting.pixels / count * width_ * width_ /
              sighting_.hypothesis.surface->surfels().area;
  fit.extents = lesserMoments(model.points, model.centre());
  fit.bends = lesserMoments(model.normals, Eigen::Vector3f::Zero());
  measures_.strain = measureStrain({std::move(measured), model, own, 4 * sighting_.tolerance},
                                   gauge_, sighting_.tolerance);
}

void summarize(Sighting& sighting) {
  const SceneMeasures& measures = sighting.measures;
  const SceneMeasures::Outline& outline = measures.outline;
  const SceneMeasures::Sights& core = measures.core;
  // What lies just before the model is hardly another object.
  const float alongside = std::max(core.hidden - measures.fit.before[3], 0.F);
  const float near = std::max(core.confirmed + alongside + core.violated, 1e-6F);
  Evidence& evidence = sighting.evidence;
  evidence.explained = core.confirmed / near;
  evidence.misfit = alongside / near;
  evidence.seen = std::min(measures.fit.seen, 1.F);
  evidence.covered = measures.all.confirmed;
  evidence.violated = core.violated / std::max(core.confirmed + core.violated, 1e-6F);
  evidence.smooth = measures.fit.smooth * sighting.gauge;
  evidence.rough = measures.setting.noise * sighting.gauge;
  evidence.outlined = (outline.stepped + outline.shadowed) /
                      std::max(outline.stepped + outline.shadowed + outline.continued, 1e-6F);
  evidence.firmness = measures.strain.firmness[0];
  sighting.fit = static_cast<float>(evidence.explained * evidence.covered);
  sighting.leeway = leewayOf(sighting.tolerance, measures.fit.smooth, sighting.gauge);
}

}  // namespace

std::optional<Sighting> measureInScene(const SceneView& scene, const Hypothesis& hypothesis,
                                       const DenseModel& model, float pixels) {
  constexpr std::size_t kFewestPixels = 24;
  const ModelView view(scene, hypothesis, model, pixels);
  if (view.pixels().size() < kFewestPixels)
    return std::nullopt;
  Sighting sighting;
  sighting.hypothesis = hypothesis;
  sighting.gauge = gaugeOf(hypothesis.surface->surfels());
  sighting.measures.setting.spread =
      hypothesis.surface->surfels().first(64).spread() / sighting.gauge;
  SceneMeter meter(scene, view, sighting);
  meter.read();
  meter.setTolerance(model.noise());
  meter.classify();
  if (sighting.confirmed.size() < kFewestPixels)
    return std::nullopt;
  meter.measureDistances();
  meter.measureSmoothness();
  meter.measurePeeling();
  meter.measureShape();
  measureSurroundings(scene, view, sighting);
  summarize(sighting);
  return sighting;
}

}  // namespace shapeseek
