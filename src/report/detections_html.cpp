#include <shapeseek/report/aligned.h>

#include <format>
#include <ranges>

#include "report/markup.h"
#include "report/section.h"

namespace shapeseek {
namespace {

std::string objectItem(std::size_t position, const std::string& label, const Detection& object,
                       std::optional<double> unit) {
  std::string rivals;
  for (const Recognition& rival : object.rivals) {
    rivals += rivals.empty() ? ", or just as well " : " or ";
    rivals += rival.model == object.model ? "another pose" : html::modelName(rival.model);
  }
  return std::format(
      "<li>{} {}, with a probability of {:.2f}{}\n<details><summary>Evidence</summary>\n{}{}"
      "</details>\n",
      html::markButton(position, label), html::modelName(object.model), object.probability, rivals,
      html::metadataList(object.metadata), html::evidenceList(object, unit));
}

}  // namespace

HtmlSection detectionsHtml(const std::string& query, const Shape& scene, const Detections& answer,
                           const Snapshot& models, std::size_t sections) {
  html::View3d view{.attitude = html::attitudeFromSensor(scene), .scan = &scene, .is_scene = true};
  std::string items;
  for (const auto& [i, object] : std::views::enumerate(answer.results)) {
    const Eigen::AlignedBox3d box =
        boundingBox(view.models.emplace_back(posedModel(models, object)));
    const std::string label = std::to_string(object.id.value_or(i + 1));
    view.marks.push_back({label, box.center(), box.diagonal().norm()});
    items += objectItem(i, label, object, scene.unit);
  }
  const std::size_t count = answer.results.size();
  const std::string lead =
      count == 0
          ? html::escaped(answer.reason)
          : std::format("The scene holds {} stored object{}, with a probability of {:.2f}{}.",
                        count, count == 1 ? "" : "s",
                        std::ranges::min(answer.results, {}, &Detection::probability).probability,
                        count == 1 ? "" : " or more");
  return {html::heading(query, count == 0 ? "" : "sure",
                        std::format("{} found{}", count, answer.cut_short ? ", cut short" : "")) +
          std::format("<p class=\"lead\">{}</p>\n", lead) +
          html::viewBeside(view, html::Budget(sections),
                           "<ul class=\"objects\">\n" + items + "</ul>\n")};
}

}  // namespace shapeseek
