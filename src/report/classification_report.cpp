#include <shapeseek/report/classification_report.h>
#include <shapeseek/report/text_table.h>

#include <format>

namespace shapeseek {
namespace {

constexpr std::array<std::pair<const char*, ClassAccuracy ClassificationFigures::*>, 3>
    kAccuracyRows{{{"standard", &ClassificationFigures::standard},
                   {"one_example", &ClassificationFigures::one_example},
                   {"one_example_expanded", &ClassificationFigures::expanded}}};

Json classResultJson(const ClassResult& result) {
  return Json::object()
      .add("class", result.label)
      .add("score", static_cast<float>(result.score))
      .add("model", result.model);
}

}  // namespace

Json classificationJson(const std::string& query, const Classification& answer) {
  return Json::object()
      .add("query", query)
      .add("match", answer.match)
      .add("class", answer.match ? Json(answer.results.at(0).label) : Json())
      .add("likeness", static_cast<float>(answer.likeness))
      .add("threshold", static_cast<float>(answer.threshold))
      .add("results", Json::array(answer.results, classResultJson));
}

std::string classificationText(const std::string& query, const Classification& answer) {
  TextTable table({"class", "score", "nearest example"});
  for (const ClassResult& result : answer.results)
    table.addRow({result.label, std::format("{:.3f}", result.score), result.model});
  const std::string verdict = answer.match
                                  ? answer.results.at(0).label
                                  : std::format("none of these (likeness {:.3f}, threshold {:.3f})",
                                                answer.likeness, answer.threshold);
  return printable(query + ": " + verdict) + '\n' + table.text("  ");
}

Json accuracyJson(const ClassificationFigures& figures) {
  Json json = Json::object().add("queries", figures.queries);
  for (const auto& [name, row] : kAccuracyRows) {
    json.add(name, Json::object()
                       .add("knn", static_cast<float>((figures.*row).nearest_neighbour))
                       .add("svm", static_cast<float>((figures.*row).svm)));
  }
  return json.add("relatives_kept", static_cast<float>(figures.relatives_kept))
      .add("strangers_refused", static_cast<float>(figures.strangers_refused));
}

std::string accuracyText(const ClassificationFigures& figures) {
  TextTable table({std::format("{} queries", figures.queries), "knn", "svm"});
  for (const auto& [name, row] : kAccuracyRows) {
    table.addRow({name, std::format("{:.3f}", (figures.*row).nearest_neighbour),
                  std::format("{:.3f}", (figures.*row).svm)});
  }
  return table.text() + std::format(
                            "\nWith half of the classes known, {:.3f} of their queries get a "
                            "match,\nand {:.3f} of the others get \"none of these\".\n",
                            figures.relatives_kept, figures.strangers_refused);
}

}  // namespace shapeseek
