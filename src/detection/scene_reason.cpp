#include "detection/scene_reason.h"

#include <shapeseek/common/statistics.h>
#include <shapeseek/common/unit.h>

#include <algorithm>
#include <format>
#include <ranges>

#include "detection/region_poses.h"

namespace shapeseek {
namespace {

// The ratio of two units that brings a model nearest to its usual size in an image.
double likeliestUnitRatio(double pixels_across) {
  constexpr double kUsualPixels = 100;
  std::vector<double> ratios;
  for (const auto& [one, other] : std::views::cartesian_product(kUnits, kUnits))
    ratios.push_back(one.metres / other.metres);
  // Millimetres and metres are by far the commonest mix-up.
  return std::ranges::min(ratios, {}, [&](double ratio) {
    return std::abs(std::log(pixels_across / ratio / kUsualPixels)) -
           (std::abs(std::log10(ratio)) > 2.9 ? 1 : 0);
  });
}

}  // namespace

std::string whyNothing(const SceneObjects& found, const StoredModels& models,
                       const DetectOptions& options) {
  constexpr double kHopeless = 2;  // Pixels across. No one would look for a part that small.
  std::vector<double> diameters;
  for (const auto& [model, is_admitted] :
       std::views::zip(models.collection().models(), models.admittedBy(options.filter))) {
    if (is_admitted)
      diameters.push_back(model.diameter);
  }
  if (diameters.empty())
    return "No stored model passes the filter: widen it.";
  if (!found.view)
    return "The scene has too few points to show a surface: check the mask, box and depth range.";

  const RangeImage& image = found.view->levels.back();
  std::vector<float> depths(std::from_range, image.depths());
  std::erase(depths, RangeImage::kEmpty);
  const float depth = quantile(std::move(depths), 0.5);
  const double pixel = found.view->pitch * depth;
  const double frame = image.pixelWidth(depth) * static_cast<double>(image.camera().width);
  const auto [least, most] = std::ranges::minmax(diameters);
  if (most < kHopeless * pixel || least > 5 * frame) {
    return std::format(
        "The scene's size suits no stored model, but would if multiplied by {:g}: state the units "
        "of the scene and the models (--unit).",
        likeliestUnitRatio(quantile(diameters, 0.5) / pixel));
  }
  if (most < 1.5 * kFewestPixelsAcross * pixel) {
    return std::format(
        "The largest model would be only {:.0f} points across, where about 30 are needed: scan "
        "from "
        "nearer, skip any voxel grid, or check the scene's unit (--unit).",
        most / pixel);
  }
  if (!found.nearest) {
    return "Nothing in the scene comes near to a stored model: check that its objects are indexed, "
           "and its unit (--unit).";
  }
  return std::format(
      "The nearest miss is '{}', with a probability of {:.2f} where {:g} is asked: scan from "
      "nearer, "
      "or ask for less (--min-probability).",
      models.info(found.nearest->best().hypothesis.model).name,
      std::floor(100 * found.nearest->contest.probability()) / 100, options.min_probability);
}

}  // namespace shapeseek
