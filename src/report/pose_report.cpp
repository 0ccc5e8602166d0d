#include <shapeseek/report/pose_report.h>
#include <shapeseek/report/text_table.h>

#include <cmath>
#include <format>

namespace shapeseek {
namespace {

struct PoseFigure {
  const char* name;
  double value;  // NaN where there is nothing to measure.
  const char* layout;
};

PoseFigure countFigure(const char* name, std::size_t count) {
  return {name, static_cast<double>(count), count > 0 ? "{:.0f}" : ""};
}

PoseFigure shareFigure(const char* name, std::size_t part, std::size_t whole) {
  return {name, whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : NAN, "{:.3f}"};
}

std::vector<PoseFigure> withErrors(std::vector<PoseFigure> figures,
                                   const std::vector<PoseError>& errors) {
  const PoseError median = errors.empty() ? PoseError{NAN, NAN} : quantile(errors, 0.5);
  figures.push_back({"median_degrees", median.degrees, "{:.2f}"});
  figures.push_back({"median_distance", median.distance, "{:.2g}"});
  return figures;
}

std::vector<PoseFigure> figuresOf(const IdentificationTally& counts) {
  return withErrors(
      {countFigure("scans", counts.scans), shareFigure("top1", counts.first, counts.scans),
       shareFigure("found", counts.found, counts.scans),
       shareFigure("sure", counts.sure, counts.scans),
       shareFigure("wrong_match", counts.wrong_match, counts.scans),
       countFigure("strangers", counts.strangers),
       shareFigure("false_match", counts.false_match, counts.strangers),
       shareFigure("false_ambiguous", counts.false_ambiguous, counts.strangers)},
      counts.errors);
}

std::vector<PoseFigure> figuresOf(const DetectionTally& counts) {
  return withErrors(
      {countFigure("objects", counts.present), countFigure("reported", counts.reported),
       shareFigure("recall", counts.right, counts.present),
       shareFigure("precision", counts.right, counts.reported)},
      counts.errors);
}

Json figuresJson(const std::string& group, const std::vector<PoseFigure>& figures,
                 const std::vector<std::string>& missed) {
  Json json = Json::object().add("group", group);
  for (const PoseFigure& figure : figures)
    json.add(figure.name, figure.value);
  return json.add("missed", Json::array(missed));
}

template <typename Tally>
std::string groupsText(const std::vector<PoseGroup<Tally>>& groups) {
  std::vector<std::string> headings{"group"};
  for (const PoseFigure& figure : figuresOf(Tally()))
    headings.emplace_back(figure.name);
  TextTable table(headings);
  for (const PoseGroup<Tally>& group : groups) {
    std::vector<std::string> cells{group.name};
    for (const auto& [name, value, layout] : figuresOf(group.tally))
      cells.push_back(std::isnan(value) ? "" : std::vformat(layout, std::make_format_args(value)));
    table.addRow(std::move(cells));
  }
  std::string text = table.text();
  for (const std::string& missed : groups.at(0).missed)
    text += printable("missed: " + missed) + '\n';
  return text;
}

}  // namespace

Json poseGroupJson(const PoseGroup<IdentificationTally>& group) {
  return figuresJson(group.name, figuresOf(group.tally), group.missed);
}

Json poseGroupJson(const PoseGroup<DetectionTally>& group) {
  return figuresJson(group.name, figuresOf(group.tally), group.missed);
}

std::string poseGroupsText(const std::vector<PoseGroup<IdentificationTally>>& groups) {
  return groupsText(groups);
}

std::string poseGroupsText(const std::vector<PoseGroup<DetectionTally>>& groups) {
  return groupsText(groups);
}

}  // namespace shapeseek
