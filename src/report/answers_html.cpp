#include <shapeseek/report/aligned.h>
#include <shapeseek/report/answers.h>
#include <shapeseek/report/html.h>

#include "report/markup.h"
#include "report/pictures.h"

#include <format>

namespace shapeseek {
namespace {

using html::escaped;

constexpr std::size_t kMostCards = 23;  // With the query, four rows.

std::string heading(const std::string& query, std::string_view mood, const std::string& verdict) {
  return std::format("<h2>{} <span class=\"verdict {}\">{}</span></h2>\n", escaped(query), mood,
                     escaped(verdict));
}

std::string card(std::string_view kind, const std::string& picture, const std::string& name,
                 const std::string& note) {
  return std::format(
      "<figure class=\"{}\"><img alt=\"\" src=\"{}\"><figcaption>{}<small>{}</small></figcaption>"
      "</figure>\n",
      kind, picture, escaped(name), escaped(note));
}

std::string figureOf(const Recognition& result) {
  return std::format("probability {:.2f}", result.probability);
}

std::string figureOf(const SearchResult& result) {
  return std::format("score {:.3f}", result.score);
}

// `first`, then a card for each result, with the picture that `draw` makes of it.
template <typename Result, typename Draw>
std::string cards(const std::string& first, const std::vector<Result>& results, const Draw& draw) {
  std::string markup = "<div class=\"cards\">\n" + first;
  for (std::size_t i = 0; i < std::min(results.size(), kMostCards); ++i) {
    const Result& result = results[i];
    markup += card("result", draw(result), result.model,
                   std::format("{}{}{}", figureOf(result), result.metadata.empty() ? "" : ", ",
                               metadataText(result.metadata)));
  }
  if (results.size() > kMostCards)
    markup += std::format("<p>and {} more</p>\n", results.size() - kMostCards);
  return markup + "</div>\n";
}

std::string modelPicture(const Snapshot& models, const std::string& name) {
  const Shape model = models.shapeOf(name);
  return html::thumbnail(model, html::attitudeOf(model));
}

std::string placedPicture(const Snapshot& models, const Recognition& result,
                          const html::Attitude& attitude) {
  return result.scan_from_model ? html::thumbnail(posedModel(models, result), attitude)
                                : modelPicture(models, result.model);
}

std::string lengthInWords(double length, std::optional<double> unit) {
  return unit ? std::format("{:.2g} mm", length * *unit * 1000)
              : std::format("{:.2g} units", length);
}

std::string evidenceInWords(const Recognition& result, std::optional<double> unit) {
  const Evidence& evidence = result.evidence;
  std::string items = std::format(
      "<li>{:.0f}% of the points lie on it.\n"
      "<li>They are typically {} from its surface; noise alone would cause {}.\n"
      "<li>They cover {:.0f}% of its surface, and {:.0f}% of what faces the sensor.\n"
      "<li>The sensor saw through it in {:.0f}% of the view.\n",
      100 * evidence.explained, lengthInWords(evidence.residual, unit),
      lengthInWords(evidence.noise, unit), 100 * evidence.seen, 100 * evidence.covered,
      100 * evidence.violated);
  if (result.scale != 1)
    items += std::format("<li>Its file's coordinates are multiplied by {:.4g}.\n", result.scale);
  if (!result.symmetries.empty())
    items += "<li>It is symmetric, so its turns onto itself are as true a pose.\n";
  return "<ul>\n" + items + "</ul>\n";
}

// Three deviations hold nearly all the points that belong to a surface.
void addPlaced(const Snapshot& models, const Recognition& result, html::SceneView& view) {
  const Shape& model = view.models.emplace_back(posedModel(models, result));
  const double least = 0.005 * boundingBox(model).diagonal().norm();
  view.tolerance = std::max<float>(view.tolerance, std::max(3 * result.evidence.noise, least));
}

std::string viewBeside(const std::string& words, const Shape& scan, const html::SceneView& view,
                       const html::Attitude& attitude) {
  return std::format(
      "<div class=\"view\"><figure><canvas width=\"560\" height=\"420\" tabindex=\"0\" "
      "data-scene='{}'></canvas>\n<small>Blue points lie on a model, {} ones do not. Drag to turn; "
      "click, then scroll to zoom.</small></figure>\n<div>{}</div></div>\n",
      html::sceneData(scan, view, attitude), view.is_cluttered ? "grey" : "orange", words);
}

std::string verdictInWords(const Identification& answer) {
  if (answer.results.empty() || !answer.results[0].scan_from_model)
    return "<p>No stored model could be aligned with the scan.</p>\n";
  return std::format("<p>{} <b>{}</b>, with a probability of {:.2f}:</p>\n",
                     answer.match ? "One model fits, and no other does. It is"
                     : answer.ambiguous
                         ? "The scan shows too little to be sure. One model that fits is"
                         : "No stored model was verified. The nearest is",
                     escaped(answer.results[0].model), answer.results[0].probability);
}

}  // namespace

HtmlSection identificationHtml(const std::string& query, const Shape& scan,
                               const Identification& answer, const Snapshot& models) {
  html::SceneView view;
  std::string words = verdictInWords(answer);
  if (!answer.results.empty() && answer.results[0].scan_from_model) {
    addPlaced(models, answer.results[0], view);
    words += evidenceInWords(answer.results[0], scan.unit);
  }
  if (answer.unit_ratio)
    words += std::format("<p>Note: {}.</p>\n", escaped(unitHint(*answer.unit_ratio, scan.unit)));
  else if (!answer.reason.empty())
    words += std::format("<p>{}</p>\n", escaped(answer.reason));
  const html::Attitude attitude = html::attitudeOf(scan);
  words +=
      cards(card("query", html::thumbnail(scan, attitude), "the scan", ""), answer.results,
            [&](const Recognition& result) { return placedPicture(models, result, attitude); });
  return {(answer.match       ? heading(query, "sure", answer.results.at(0).model)
           : answer.ambiguous ? heading(query, "unsure", "ambiguous")
                              : heading(query, "", answer.cut_short ? "cut short" : "no match")) +
          viewBeside(words, scan, view, attitude)};
}

HtmlSection detectionsHtml(const std::string& query, const Shape& scene, const Detections& answer,
                           const Snapshot& models) {
  html::SceneView view;
  view.is_cluttered = true;
  const html::Attitude attitude = html::attitudeFromSensor(scene);
  std::string words = cards("", answer.results, [&](const Recognition& result) {
    return placedPicture(models, result, attitude);
  });
  if (!answer.reason.empty())
    words += std::format("<p>{}</p>\n", escaped(answer.reason));
  for (const Detection& object : answer.results) {
    addPlaced(models, object, view);
    std::string rivals;
    for (const Recognition& rival : object.rivals) {
      rivals += rivals.empty() ? ", or just as well " : " or ";
      rivals += rival.model == object.model ? "another pose" : escaped(rival.model);
    }
    words += std::format("<details><summary><b>{}</b>{}</summary>\n{}</details>\n",
                         escaped(object.model), rivals, evidenceInWords(object, scene.unit));
  }
  return {heading(query, answer.results.empty() ? "" : "sure",
                  std::format("{} found{}", answer.results.size(),
                              answer.cut_short ? ", cut short" : "")) +
          viewBeside(words, scene, view, attitude)};
}

HtmlSection substitutesHtml(const std::string& query, const Shape& /*shape*/,
                            const std::vector<Substitute>& substitutes, const Snapshot& /*models*/) {
  return textHtml(query, substitutesText(substitutes));
}

HtmlSection searchHtml(const std::string& query, const Shape& shape, const SearchAnswer& answer,
                       const Snapshot& models) {
  return {heading(query, "", std::format("{} results", answer.results.size())) +
          cards(card("query", html::thumbnail(shape, html::attitudeOf(shape)), "the query", ""),
                answer.results,
                [&](const SearchResult& result) { return modelPicture(models, result.model); })};
}

}  // namespace shapeseek
