// Sections about stored models: those like a query, and one by itself.

#include <shapeseek/report/answers.h>

#include <format>
#include <ranges>

#include "report/section.h"

namespace shapeseek {

HtmlSection searchHtml(const std::string& query, const Shape& shape, const SearchAnswer& answer,
                       const Snapshot& models, std::size_t sections) {
  const html::Budget budget(sections);
  const auto draw = [&](const Shape& one) {
    return html::picture(one, html::attitudeOf(one), budget);
  };
  std::string cards = html::card(draw(shape), "the query", "");
  const std::size_t shown = std::min(4 * budget.pictures, 23UZ);  // With the query, four rows.
  for (const SearchResult& result : answer.results | std::views::take(shown)) {
    cards +=
        html::card(draw(models.shapeOf(result.model)), html::modelName(result.model),
                   std::format("score {:.3f}{}{}", result.score,
                               result.metadata.empty() ? "" : ", ", metadataText(result.metadata)));
  }
  if (answer.results.size() > shown)
    cards += std::format("<p>and {} more</p>\n", answer.results.size() - shown);
  return {html::heading(query, "", std::format("{} results", answer.results.size())) +
          "<div class=\"cards\">\n" + cards + "</div>\n"};
}

HtmlSection substitutesHtml(const std::string& query, const Shape& shape,
                            const std::vector<Substitute>& substitutes, const Snapshot& models,
                            std::size_t sections) {
  html::View3d view{html::attitudeOf(shape), &shape};
  std::string lead = "No stored model could be aligned with it.";
  if (!substitutes.empty()) {
    const Substitute& first = substitutes[0];
    view.models = {transformed(models.shapeOf(first.model), first.scan_from_model, first.scale)};
    view.range = std::max(first.largest_deviation, 0.005 * first.dimensions.norm());
    view.tolerance = view.range / 10;
    lead = std::format("The nearest stored model is {}, which deviates by up to {}.",
                       html::modelName(first.model),
                       html::lengthInWords(first.largest_deviation, shape.unit));
  }
  return {html::heading(query, "", std::format("{} substitutes", substitutes.size())) +
          std::format("<p class=\"lead\">{}</p>\n", lead) +
          html::viewBeside(view, html::Budget(sections),
                           html::substitutesTable(substitutes, shape.unit))};
}

HtmlSection modelHtml(const std::string& name, const Snapshot& models) {
  const ModelInfo& info = models.at(name);
  html::View3d view;
  view.attitude = html::attitudeOf(view.models.emplace_back(models.shapeOf(name)));
  const std::string facts =
      std::format("<ul>\n<li>Its box is {} {}.\n<li>It has {} points and {} triangles.\n</ul>\n",
                  dimensionsText(boundingBox(view.models[0]).sizes()),
                  info.unit ? unitText(info.unit) : "units", info.points, info.triangles);
  return {html::heading(name, "", "stored") +
          html::viewBeside(view, html::Budget(1), html::metadataList(info.metadata) + facts)};
}

}  // namespace shapeseek
