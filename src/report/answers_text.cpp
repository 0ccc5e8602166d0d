#include <shapeseek/common/unit.h>
#include <shapeseek/report/answers.h>
#include <shapeseek/report/text_table.h>

#include <cmath>
#include <format>

namespace shapeseek {
namespace {

const Unit* unitOfLength(double metres) {
  const auto* unit = std::find_if(kUnits.begin(), kUnits.end(), [&](const Unit& candidate) {
    return std::abs(candidate.metres / metres - 1) < 1e-4;
  });
  return unit != kUnits.end() ? unit : nullptr;
}

std::string percentText(double share) { return std::format("{:.0f}%", 100 * share); }

}  // namespace

std::string_view verdictName(const Identification& answer) {
  if (answer.match || answer.differs)
    return answer.match ? "match" : "differs";
  if (answer.cut_short)
    return "cut short";
  return answer.ambiguous ? "ambiguous" : "no match";
}

std::string recognitionsText(const std::vector<Recognition>& results) {
  TextTable table(
      {"model", "probability", "explained", "residual", "seen", "scale", "position", "metadata"});
  for (const Recognition& result : results) {
    std::vector<std::string> cells{result.model, std::format("{:.3f}", result.probability)};
    if (result.scan_from_model) {
      const Eigen::Vector3d at = result.scan_from_model->translation();
      cells.insert(cells.end(), {percentText(result.evidence.explained),
                                 std::format("{:.2g}", result.evidence.residual),
                                 percentText(result.evidence.seen),
                                 result.scale != 1 ? std::format("{:.4g}", result.scale) : "",
                                 std::format("{:.4f} {:.4f} {:.4f}", at.x(), at.y(), at.z())});
    }
    cells.resize(7);
    cells.push_back(metadataText(result.metadata));
    table.addRow(std::move(cells));
  }
  return table.text("  ");
}

std::string identificationText(const std::string& query, const Identification& answer,
                               std::optional<double> scan_unit) {
  std::string text = std::format("{}: {}", printable(query), verdictName(answer));
  if ((answer.match || answer.differs) && !answer.results.empty())
    text += ": " + printable(answer.results[0].model);
  text += answer.cut_short ? ": the best so far\n" : "\n";
  if (answer.unit_ratio)
    text += "  " + unitHint(*answer.unit_ratio, scan_unit) + '\n';
  else if (!answer.reason.empty())
    text += "  " + printable(answer.reason) + '\n';
  return text + recognitionsText(answer.results) + substitutesText(answer.substitutes);
}

std::string substitutesText(const std::vector<Substitute>& substitutes) {
  TextTable table({"substitute", "dimensions", "the query's", "rms", "largest", "metadata"});
  for (const Substitute& one : substitutes) {
    table.addRow({one.model, dimensionsText(one.dimensions), dimensionsText(one.query_dimensions),
                  std::format("{:.2g}", one.deviation),
                  std::format("{:.2g}", one.largest_deviation), metadataText(one.metadata)});
  }
  return table.text("  ");
}

std::string searchText(const std::string& query, const SearchAnswer& answer) {
  TextTable table({"model", "score", "metadata"});
  for (const SearchResult& result : answer.results)
    table.addRow(
        {result.model, std::format("{:.3f}", result.score), metadataText(result.metadata)});
  return printable(query) + (answer.results.empty() ? ": no results\n" : ":\n") + table.text("  ");
}

std::string dimensionsText(const Eigen::Vector3d& sides) {
  return std::format("{:.4g} x {:.4g} x {:.4g}", sides.x(), sides.y(), sides.z());
}

std::string metadataText(const Metadata& metadata) {
  std::string text;
  for (const auto& [key, value] : metadata)
    text += std::format("{}{}={}", text.empty() ? "" : ", ", key, value);
  return text;
}

std::string unitText(std::optional<double> metres) {
  if (!metres)
    return {};
  const Unit* unit = unitOfLength(*metres);
  return unit != nullptr ? std::string(unit->name) : std::format("{:g} m", *metres);
}

std::string unitHint(double unit_ratio, std::optional<double> scan_unit) {
  std::string remedy = "give --unit to both index and identify";
  if (const Unit* of_scan = unitOfLength(unit_ratio * scan_unit.value_or(1)))
    remedy = std::format("if the scan is in {0}, give --unit {0}", of_scan->name);
  else if (const Unit* of_models = unitOfLength(1 / unit_ratio))
    remedy = std::format("if the models are in {0}, index them with --unit {0}", of_models->name);
  return std::format("its size suits no stored model, but would if multiplied by {:g}: {}",
                     unit_ratio, remedy);
}

}  // namespace shapeseek
