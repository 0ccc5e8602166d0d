#include <shapeseek/report/aligned.h>
#include <shapeseek/report/inspections.h>

#include <format>
#include <ranges>

#include "report/posed_solid.h"
#include "report/section.h"

namespace shapeseek {
namespace {

std::string outcomeInWords(const Inspection& answer, const Deviation& deviation,
                           std::optional<double> unit) {
  const Recognition& part = answer.results.at(0);
  const std::string tolerance = html::lengthInWords(deviation.tolerance, unit);
  std::string finding = std::format("it is within {} of its model", tolerance);
  if (answer.outcome == Outcome::kFail) {
    const auto size = [](const SurfaceRegion& region) { return std::abs(region.depth); };
    const std::size_t count = deviation.regions.size();
    finding = std::format(
        "it differs from its model in {} place{}, by up to {}", count, count == 1 ? "" : "s",
        html::lengthInWords(size(std::ranges::max(deviation.regions, {}, size)), unit));
  } else if (answer.outcome == Outcome::kIncomplete) {
    finding += std::format(" as far as it was scanned, but that is only {:.0f}%: scan the rest",
                           std::floor(100 * deviation.scanned));
  }
  return std::format("<p class=\"lead\">This is {}, with a probability of {:.2f}, and {}.</p>\n",
                     html::modelName(part.model), part.probability, finding);
}

// From outside the model, at its surfel that is nearest to a place.
Eigen::Vector3f sideOf(const Eigen::Vector3d& place, const Surface& model) {
  const Eigen::Vector3f at = (place - model.shape->origin).cast<float>();
  const auto nearest = std::ranges::min_element(
      model.points, {}, [&](const Eigen::Vector3f& point) { return (point - at).squaredNorm(); });
  return model.normals[nearest - model.points.begin()];
}

// Adds a mark to the view for each row.
std::string regionsTable(const Deviation& deviation, std::optional<double> unit,
                         std::size_t most_rows, html::View3d& view) {
  const html::PosedSolid model(view.models[0]);
  std::string rows;
  for (const auto* regions : {&deviation.regions, &deviation.foreign, &deviation.unscanned}) {
    const std::size_t shown = regions == &deviation.regions ? most_rows : most_rows / 4;
    for (const SurfaceRegion& one : *regions | std::views::take(shown)) {
      const std::string label = std::to_string(view.marks.size() + 1);
      rows += std::format(
          "<tr><td>{}<td>{}<td>{}²\n",
          html::markButton(view.marks.size(), label + ": " + std::string(kindName(one.kind))),
          one.depth != 0 ? html::lengthInWords(one.depth, unit) : "",
          html::lengthInWords(one.area, unit));
      view.marks.push_back(
          {label, one.place, 1.5 * std::sqrt(one.area), sideOf(one.place, model.surface())});
    }
    if (regions->size() > shown)
      rows += std::format("<tr><td colspan=\"3\">and {} smaller\n", regions->size() - shown);
  }
  return rows.empty() ? rows : "<table><tr><th>Region<th>Depth<th>Area\n" + rows + "</table>\n";
}

}  // namespace

HtmlSection inspectionHtml(const std::string& query, const Shape& scan, const Inspection& answer,
                           const Snapshot& models, std::size_t sections) {
  if (!answer.deviation)
    return identificationHtml(query, scan, answer, models, sections);
  const Deviation& deviation = *answer.deviation;
  const html::Budget budget(sections);
  html::View3d view{.attitude = html::attitudeOf(deviation.surface),
                    .scan = &deviation.surface,
                    .models = {posedModel(models, answer.results.at(0))},
                    .distances = &deviation.distances,
                    .tolerance = deviation.tolerance,
                    .range = std::max({2 * deviation.tolerance, -deviation.min, deviation.max})};
  const auto length = [&](double value) { return html::lengthInWords(value, scan.unit); };
  std::string words = html::metadataList(answer.results[0].metadata);
  words += std::format(
      "<ul>\n<li>It deviates from {} to {}; below 0, material is missing.\n"
      "<li>{:.1f}% of its points are within {}.\n"
      "<li>{:.0f}% of the model's surface was scanned. The rest is unknown.\n"
      "<li>The scan's noise is {}, and the model's facets add up to {}.\n</ul>\n",
      length(deviation.min), length(deviation.max), 100 * deviation.within,
      length(deviation.tolerance), std::floor(100 * deviation.scanned), length(deviation.noise),
      length(deviation.facet_error));
  words += regionsTable(deviation, scan.unit, 4 * budget.pictures, view);
  const std::string_view mood = answer.outcome == Outcome::kPass   ? "sure"
                                : answer.outcome == Outcome::kFail ? "bad"
                                                                   : "unsure";
  return {html::heading(query, mood, outcomeName(answer.outcome)) +
          outcomeInWords(answer, deviation, scan.unit) + html::viewBeside(view, budget, words)};
}

}  // namespace shapeseek
