#include <shapeseek/io/table.h>
#include <shapeseek/report/retrieval_report.h>
#include <shapeseek/report/text_table.h>

#include <format>

namespace shapeseek {
namespace {

constexpr std::array<std::pair<const char*, double RankingMeasures::*>, 6> kRankingMeasures{
    {{"NN", &RankingMeasures::nearest_neighbour},
     {"FT", &RankingMeasures::first_tier},
     {"ST", &RankingMeasures::second_tier},
     {"E", &RankingMeasures::e_measure},
     {"DCG", &RankingMeasures::dcg},
     {"mAP", &RankingMeasures::average_precision}}};

Json& addMeasures(Json& json, const RankingMeasures& measures) {
  json.add("queries", measures.queries);
  for (const auto& [name, measure] : kRankingMeasures)
    json.add(name, static_cast<float>(measures.*measure));
  return json;
}

Json breakdownJson(const std::map<std::string, RankingMeasures>& parts) {
  Json json = Json::object();
  for (const auto& [name, measures] : parts) {
    Json part = Json::object();
    json.add(name, addMeasures(part, measures));
  }
  return json;
}

template <typename Rows>
std::string measuresText(const std::string& heading, const Rows& rows) {
  std::vector<std::string> headings{heading, "queries"};
  for (const auto& measure : kRankingMeasures)
    headings.emplace_back(measure.first);
  TextTable table(headings);
  for (const auto& [name, measures] : rows) {
    std::vector<std::string> cells{name, std::to_string(measures.queries)};
    for (const auto& measure : kRankingMeasures)
      cells.push_back(std::format("{:.3f}", measures.*measure.second));
    table.addRow(std::move(cells));
  }
  return table.text();
}

}  // namespace

Json retrievalJson(const RetrievalFigures& figures) {
  Json json = Json::object().add("variant", figures.name);
  return addMeasures(json, figures.overall)
      .add("precision", Json::array(figures.overall.precision, [](float value) { return value; }))
      .add("classes", breakdownJson(figures.by_class))
      .add("groups", breakdownJson(figures.by_group));
}

std::string retrievalText(const std::vector<RetrievalFigures>& variants) {
  std::string text;
  if (variants.size() == 1) {
    text = measuresText("class", variants[0].by_class) + '\n';
    if (!variants[0].by_group.empty())
      text += measuresText("group", variants[0].by_group) + '\n';
  }
  std::vector<std::pair<std::string, RankingMeasures>> overall;
  overall.reserve(variants.size());
  for (const RetrievalFigures& variant : variants)
    overall.emplace_back(variant.name, variant.overall);
  return text + measuresText("overall", overall);
}

std::string curvesCsv(const std::vector<RetrievalFigures>& variants) {
  std::string csv = csvRow({"variant", "class", "group", "recall", "precision"});
  for (const RetrievalFigures& variant : variants) {
    const auto add = [&](const std::string& label, const std::string& group,
                         const RankingMeasures& measures) {
      for (std::size_t i = 0; i < RankingMeasures::kRecalls; ++i) {
        csv += csvRow({variant.name, label, group,
                       std::format("{:.2f}", (i + 1.) / RankingMeasures::kRecalls),
                       std::format("{:.4f}", measures.precision[i])});
      }
    };
    add("", "", variant.overall);
    for (const auto& [label, measures] : variant.by_class)
      add(label, "", measures);
    for (const auto& [group, measures] : variant.by_group)
      add("", group, measures);
  }
  return csv;
}

}  // namespace shapeseek
