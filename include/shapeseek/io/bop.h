#pragma once

#include <shapeseek/common/shape.h>

#include <filesystem>
#include <string>

namespace shapeseek {

/** \brief One object in one image, as the BOP benchmark exchanges it. */
struct BopPose {
  int scene = 0;                              ///< `scene_id`.
  int image = 0;                              ///< `im_id`.
  int object = 0;                             ///< `obj_id`.
  double score = 1;                           ///< Higher is surer.
  Pose camera_from_model = Pose::Identity();  ///< Its translation is in millimetres.
  double seconds = -1;  ///< For the whole image, so the same in each of its rows; -1 if unknown.
};

/** \brief The number that a name ends in, as 12 for "models/obj_000012".
 * \throws InputError if there is none. */
int bopId(std::string_view name);

/** \brief The scene and image of `SCENE/depth/IMAGE.png`. The scene is 0 for a path in another
 * layout. \throws InputError unless the file's name ends in a number. */
std::pair<int, int> bopSceneAndImage(const std::filesystem::path& path);

/** \brief Writes BOP's CSV of results. */
void writeBopPoses(const std::filesystem::path& path, const std::vector<BopPose>& poses);

/** \brief Reads BOP's CSV of results or, from a `.json` file, the true poses of a `scene_gt.json`,
 * whose scene is the number of its folder. \throws InputError that names the path. */
std::vector<BopPose> readBopPoses(const std::filesystem::path& path);

}  // namespace shapeseek
