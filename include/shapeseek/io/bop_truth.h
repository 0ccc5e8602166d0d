#pragma once

#include <shapeseek/identification/identification.h>
#include <shapeseek/io/true_poses.h>

namespace shapeseek {

/** \brief BOP's `scene_gt.json`, for the depth images beside it, in metres. An object is the stored
 * model whose name ends in its number, and that model's file is in millimetres.
 * \throws InputError if two names end in one of its numbers. */
TruePoses readBopTruth(const std::filesystem::path& path, const std::vector<ModelInfo>& models);

/** \brief BOP's CSV of results in the same terms, by scene and image, best first. */
std::map<std::pair<int, int>, std::vector<Recognition>> readBopResults(
    const std::filesystem::path& path, const std::vector<ModelInfo>& models);

}  // namespace shapeseek
