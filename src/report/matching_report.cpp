#include <shapeseek/io/table.h>
#include <shapeseek/report/answers.h>
#include <shapeseek/report/matching_report.h>
#include <shapeseek/report/text_table.h>

#include <format>

#include "common/joined.h"

namespace shapeseek {
namespace {

const std::vector<std::string> kCorrespondenceColumns{"ax", "ay", "az", "bx", "by", "bz", "score"};

std::vector<std::string> correspondenceCells(const Correspondence& pair,
                                             std::format_string<const double&> layout) {
  std::vector<std::string> cells;
  for (const Eigen::Vector3d& point : {pair.first, pair.second}) {
    for (const double coordinate : point)
      cells.push_back(std::format(layout, coordinate));
  }
  cells.push_back(std::format("{:.3f}", pair.score));
  return cells;
}

Json correspondenceJson(const Correspondence& pair) {
  return Json::object()
      .add("a", vectorJson(pair.first))
      .add("b", vectorJson(pair.second))
      .add("score", static_cast<float>(pair.score));
}

}  // namespace

Json matchingJson(const std::string& first, const std::string& second, const Matching& answer) {
  return Json::object()
      .add("query", first)
      .add("other", second)
      .add("pose", answer.second_from_first ? poseJson(*answer.second_from_first) : Json())
      .add("scale", answer.second_from_first ? Json(answer.scale) : Json())
      .add("neighbours", Json::array(answer.neighbours))
      .add("correspondences", Json::array(answer.correspondences, correspondenceJson));
}

std::string matchingText(const std::string& first, const std::string& second,
                         const Matching& answer, std::size_t top) {
  std::string summary =
      std::format("{} and {}: {} correspondences", first, second, answer.correspondences.size());
  if (answer.second_from_first)
    summary += std::format(", rigid at a scale of {:.4g}", answer.scale);
  if (!answer.neighbours.empty())
    summary += std::format(", with the help of {}", joined(answer.neighbours, ", "));
  TextTable table(kCorrespondenceColumns);
  for (std::size_t i = 0; i < std::min(top, answer.correspondences.size()); ++i)
    table.addRow(correspondenceCells(answer.correspondences[i], "{:.4f}"));
  return printable(summary) + '\n' + table.text("  ");
}

std::string matchingCsv(const Matching& answer) {
  std::string csv = csvRow(kCorrespondenceColumns);
  for (const Correspondence& pair : answer.correspondences)
    csv += csvRow(correspondenceCells(pair, "{:.12g}"));
  return csv;
}

}  // namespace shapeseek
