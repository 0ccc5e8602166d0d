#include <shapeseek/report/aligned.h>
#include <shapeseek/report/answers.h>

#include <format>
#include <ranges>

#include "report/markup.h"
#include "report/rival_difference.h"
#include "report/section.h"

namespace shapeseek {
namespace {

std::string leadOf(const Identification& answer) {
  if (answer.results.empty() || !answer.results[0].scan_from_model)
    return "No stored model could be aligned with the scan.";
  const Recognition& best = answer.results[0];
  const std::string named = std::format("{}, with a probability of {:.2f}",
                                        html::modelName(best.model), best.probability);
  if (answer.match || answer.differs)
    return std::format("This is {}{}.", named, answer.differs ? ", but it differs in places" : "");
  if (!answer.ambiguous)
    return std::format("No stored model fits. The nearest is {}.", named);
  if (answer.rivals == 0)
    return std::format("This may be {}.", named);
  const Recognition& rival = answer.results[1];
  return std::format(
      "This may be {}, or {} with {:.2f}.", named,
      rival.model == best.model ? "the same in another pose" : html::modelName(rival.model),
      rival.probability);
}

// Adds the places where the first two results differ to the view.
std::string rivalryInWords(const Shape& rival, html::View3d& view) {
  const html::RivalDifference difference =
      html::differenceBetween(view.models[0], rival, view.tolerance);
  if (difference.points.points.empty())
    return "<p>The two differ by less than this scan's noise: use a finer scanner.</p>\n";
  view.highlights = difference.points;
  const Eigen::AlignedBox3d box = boundingBox(view.models[0]);
  view.marks.push_back({"", box.center(), box.diagonal().norm() / 2, difference.side});
  return std::format(
      "<p>The two differ at the purple points. To settle it, scan the part {}, as it is first "
      "shown here. {}</p>\n",
      html::sideInWords(difference.side, view.attitude), html::markButton(0, "Show that side"));
}

std::string resultCards(const Shape& scan, const Identification& answer, const Snapshot& models,
                        const html::Attitude& attitude, const html::Budget& budget) {
  std::string cards = html::card(html::picture(scan, attitude, budget), "the scan", "");
  for (const Recognition& result : answer.results | std::views::take(budget.pictures)) {
    if (result.scan_from_model) {
      cards += html::card(html::picture(posedModel(models, result), attitude, budget),
                          html::modelName(result.model),
                          std::format("probability {:.2f}", result.probability));
    }
  }
  return "<div class=\"cards\">\n" + cards + "</div>\n";
}

}  // namespace

HtmlSection identificationHtml(const std::string& query, const Shape& scan,
                               const Identification& answer, const Snapshot& models,
                               std::size_t sections) {
  const html::Budget budget(sections);
  html::View3d view{html::attitudeOf(scan), &scan};
  std::string words;
  if (answer.unit_ratio)
    words +=
        std::format("<p>Note: {}.</p>\n", html::escaped(unitHint(*answer.unit_ratio, scan.unit)));
  else if (!answer.reason.empty())
    words += std::format("<p>{}</p>\n", html::escaped(answer.reason));
  if (!answer.results.empty() && answer.results[0].scan_from_model) {
    const Recognition& best = answer.results[0];
    view.models = {posedModel(models, best)};
    // Three deviations hold nearly all the points that belong to a surface.
    view.tolerance = 3 * best.evidence.noise;
    view.range = std::max(3 * view.tolerance, 0.02 * boundingBox(view.models[0]).diagonal().norm());
    if (answer.rivals > 0)
      words += rivalryInWords(posedModel(models, answer.results[1]), view);
    words += html::metadataList(best.metadata) + html::evidenceList(best, scan.unit);
  }
  words += resultCards(scan, answer, models, view.attitude, budget);
  const bool is_named = answer.ambiguous || answer.differs;
  return {html::heading(query,
                        answer.match ? "sure"
                        : is_named   ? "unsure"
                                     : "",
                        verdictName(answer)) +
          std::format("<p class=\"lead\">{}</p>\n", leadOf(answer)) +
          html::viewBeside(view, budget, words) +
          html::substitutesTable(answer.substitutes, scan.unit)};
}

}  // namespace shapeseek
