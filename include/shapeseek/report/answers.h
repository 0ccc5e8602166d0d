#pragma once

#include <shapeseek/identification/identification.h>
#include <shapeseek/report/json.h>
#include <shapeseek/search/search.h>

namespace shapeseek {

/** \brief 16 numbers, row by row. */
Json poseJson(const Pose& pose);

/** \brief 3 numbers. */
Json vectorJson(const Eigen::Vector3d& vector);

/** \brief The model, score, pose, scale, evidence, symmetries and metadata of a result. */
Json recognitionJson(const Recognition& result);

/** \brief An answer as `shapeseek identify --json` prints it. `scan_unit` is for unitHint(). */
Json identificationJson(const std::string& query, const Identification& answer,
                        std::optional<double> scan_unit = {});

/** \brief An answer as `shapeseek search --true-size --json` prints it. */
Json substitutesJson(const std::string& query, const std::vector<Substitute>& substitutes);

/** \brief An answer as `shapeseek search --json` prints it. */
Json searchJson(const std::string& query, const SearchAnswer& answer);

/** \brief A stored model as `shapeseek list --json` prints it. */
Json modelJson(const ModelInfo& model);

/** \brief "match", "differs", "ambiguous", "cut short" or "no match". */
std::string_view verdictName(const Identification& answer);

/** \brief A table of placed models for a person. */
std::string recognitionsText(const std::vector<Recognition>& results);

/** \brief The verdict and a table, for a person. `scan_unit` is for unitHint(). */
std::string identificationText(const std::string& query, const Identification& answer,
                               std::optional<double> scan_unit = {});

/** \brief A table for a person. */
std::string substitutesText(const std::vector<Substitute>& substitutes);

/** \brief A table for a person. */
std::string searchText(const std::string& query, const SearchAnswer& answer);

/** \brief Three lengths as "80 x 50 x 30". */
std::string dimensionsText(const Eigen::Vector3d& sides);

/** \brief Metadata as "key=value, key=value". */
std::string metadataText(const Metadata& metadata);

/** \brief The symbol of a unit, or its length in metres if it has none; empty if it is unknown. */
std::string unitText(std::optional<double> metres);

/** \brief What to do about Identification::unit_ratio, naming the flag. `scan_unit` is the unit
 * that the scan was given in. */
std::string unitHint(double unit_ratio, std::optional<double> scan_unit);

}  // namespace shapeseek
