#include <shapeseek/io/shape_file.h>
#include <shapeseek/report/answers.h>
#include <shapeseek/report/inspections.h>
#include <shapeseek/report/text_table.h>

#include <format>
#include <ranges>

namespace shapeseek {
namespace {

Json regionJson(const SurfaceRegion& region) {
  return Json::object()
      .add("kind", kindName(region.kind))
      .add("place", vectorJson(region.place))
      .add("model_place", vectorJson(region.model_place))
      .add("area", static_cast<float>(region.area))
      .add("depth", static_cast<float>(region.depth));
}

using Figure = std::pair<std::string_view, double Deviation::*>;
constexpr std::array<Figure, 8> kFigures{{{"min", &Deviation::min},
                                          {"max", &Deviation::max},
                                          {"rms", &Deviation::rms},
                                          {"tolerance", &Deviation::tolerance},
                                          {"within", &Deviation::within},
                                          {"scanned", &Deviation::scanned},
                                          {"noise", &Deviation::noise},
                                          {"facet_error", &Deviation::facet_error}}};

Json deviationJson(const Deviation& deviation) {
  Json json = Json::object();
  for (const auto& [name, figure] : kFigures)
    json.add(name, static_cast<float>(deviation.*figure));
  return json.add("regions", Json::array(deviation.regions, regionJson))
      .add("foreign", Json::array(deviation.foreign, regionJson))
      .add("unscanned", Json::array(deviation.unscanned, regionJson));
}

std::string regionsText(const Deviation& deviation) {
  constexpr std::size_t kMostRows = 10;
  TextTable table({"region", "depth", "area", "place"});
  for (const auto* regions : {&deviation.regions, &deviation.foreign, &deviation.unscanned}) {
    for (const SurfaceRegion& one : *regions | std::views::take(kMostRows)) {
      table.addRow(
          {std::string(kindName(one.kind)), one.depth != 0 ? std::format("{:.3g}", one.depth) : "",
           std::format("{:.4g}", one.area),
           std::format("{:.5g} {:.5g} {:.5g}", one.place.x(), one.place.y(), one.place.z())});
    }
    if (regions->size() > kMostRows)
      table.addRow({std::format("and {} more", regions->size() - kMostRows), "", "", ""});
  }
  return table.text("  ");
}

// As RFC 4180 quotes it. After an apostrophe, spreadsheets see no formula.
std::string csvText(std::string_view text) {
  std::string field =
      !text.empty() && std::string_view("=+-@\t\r").contains(text[0]) ? "\"'" : "\"";
  for (const char letter : text)
    field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

}  // namespace

std::string_view outcomeName(Outcome outcome) {
  return std::array{"pass", "fail", "incomplete", "unidentified"}[std::to_underlying(outcome)];
}

std::string_view kindName(SurfaceRegion::Kind kind) {
  constexpr std::array kNames{"missing", "surplus", "broken off", "foreign", "unscanned"};
  return kNames[std::to_underlying(kind)];
}

Json inspectionJson(const std::string& query, const Inspection& answer,
                    std::optional<double> scan_unit) {
  Json json = identificationJson(query, answer, scan_unit);
  json.add("outcome", outcomeName(answer.outcome));
  if (answer.deviation)
    json.add("deviation", deviationJson(*answer.deviation));
  return json;
}

std::string inspectionText(const std::string& query, const Inspection& answer,
                           std::optional<double> scan_unit) {
  if (!answer.deviation)
    return identificationText(query, answer, scan_unit);
  const Deviation& deviation = *answer.deviation;
  const Recognition& part = answer.results.at(0);
  const std::string unit = scan_unit ? ' ' + unitText(scan_unit) : "";
  return std::format(
      "{}: {}: {} ({}, probability {:.2f}){}\n"
      "  From {:+.3g} to {:+.3g}{}; {:.1f}% within {:.3g}. {:.0f}% of the model was scanned.\n"
      "  The scan's noise is {:.2g}, and the model's facets add up to {:.2g}.\n{}",
      printable(query), outcomeName(answer.outcome), printable(part.model), verdictName(answer),
      part.probability, printable(part.metadata.empty() ? "" : ' ' + metadataText(part.metadata)),
      deviation.min, deviation.max, unit, 100 * deviation.within, deviation.tolerance,
      100 * deviation.scanned, deviation.noise, deviation.facet_error, regionsText(deviation));
}

std::string inspectionCsvHeader() {
  std::string header = "scan,outcome,verdict,model,probability,regions";
  for (const std::string_view name : kFigures | std::views::keys)
    header.append(",").append(name);
  return header + '\n';
}

std::string inspectionCsvRow(const std::string& query, const Inspection& answer) {
  std::string row =
      std::format("{},{},{},", csvText(query), outcomeName(answer.outcome), verdictName(answer));
  if (!answer.deviation)
    return row + std::string(2 + kFigures.size(), ',') + '\n';
  row += std::format("{},{:.3f},{}", csvText(answer.results.at(0).model),
                     answer.results.at(0).probability, answer.deviation->regions.size());
  for (const auto figure : kFigures | std::views::values)
    row += std::format(",{:.6g}", *answer.deviation.*figure);
  return row + '\n';
}

std::string inspectionCsvFailure(const std::string& query) {
  return csvText(query) + ",error" + std::string(4 + kFigures.size(), ',') + '\n';
}

void writeDeviation(const std::filesystem::path& path, const Deviation& deviation) {
  WriteOptions options;
  options.field = {"scalar_deviation", deviation.distances};
  writeShape(path, deviation.surface, options);
}

}  // namespace shapeseek
