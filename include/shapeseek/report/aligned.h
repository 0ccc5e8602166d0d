#pragma once

#include <shapeseek/identification/identification.h>
#include <shapeseek/storage/snapshot.h>

#include <filesystem>

namespace shapeseek {

/** \brief The stored model of a result that has a pose, in the scan's coordinates. */
Shape posedModel(const Snapshot& models, const Recognition& result);

/** \brief The files' names without folder and extension, numbered where they would repeat. */
std::vector<std::string> distinctStems(const std::vector<std::string>& paths);

/** \brief Each scan point's distance from the nearest of some models, which are in the scan's
 * coordinates. It is infinite for a point that is not finite, or if there are no models. */
std::vector<float> distancesFromModels(const Shape& scan, const std::vector<Shape>& posed_models);

/** \brief Writes a scan and its models for a viewer, as `stem`.scan.ply and `stem`.model.ply, or
 * .model1.ply and so on for several. The scan is blue on a model, and turns through yellow to red
 * at 2% of the largest model's diagonal. The folder is made if need be. */
void writeAligned(const std::filesystem::path& stem, const Shape& scan,
                  const std::vector<Shape>& posed_models);

}  // namespace shapeseek
