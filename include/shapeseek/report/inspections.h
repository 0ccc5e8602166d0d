#pragma once

#include <shapeseek/inspection/inspection.h>
#include <shapeseek/report/json.h>

#include <filesystem>

namespace shapeseek {

/** \brief "pass", "fail", "incomplete" or "unidentified". */
std::string_view outcomeName(Outcome outcome);

/** \brief "missing", "surplus", "broken off", "foreign" or "unscanned". */
std::string_view kindName(SurfaceRegion::Kind kind);

/** \brief An answer as `shapeseek inspect --json` prints it. `scan_unit` is for unitHint(). */
Json inspectionJson(const std::string& query, const Inspection& answer,
                    std::optional<double> scan_unit = {});

/** \brief The outcome, the figures and the regions, for a person. */
std::string inspectionText(const std::string& query, const Inspection& answer,
                           std::optional<double> scan_unit = {});

/** \brief The first line of `shapeseek inspect --csv`. */
std::string inspectionCsvHeader();

/** \brief A line of it. A spreadsheet takes no name in it for a formula. */
std::string inspectionCsvRow(const std::string& query, const Inspection& answer);

/** \brief That of a scan which could not be read. Its outcome is "error". */
std::string inspectionCsvFailure(const std::string& query);

/** \brief Writes the measured surface as a PLY file, with each point's distance as the property
 * `scalar_deviation`, which CloudCompare loads as a scalar field. */
void writeDeviation(const std::filesystem::path& path, const Deviation& deviation);

}  // namespace shapeseek
