#pragma once

#include <shapeseek/evaluation/true_object.h>

#include <filesystem>

namespace shapeseek {

/** \brief A file of a scan or a scene, and what it shows. */
struct TrueScene {
  std::filesystem::path file;       ///< The scan or scene.
  std::vector<TrueObject> objects;  ///< Just one for a scan.
  std::string group = {};           ///< The user's own, to have figures for each.
};

/** \brief A table of true models and poses. */
struct TruePoses {
  bool of_scenes = false;         ///< The files are scenes to detect in, not scans to identify.
  std::vector<TrueScene> scenes;  ///< In the order of their first rows.
};

/** \brief Reads a table with the columns "scan" or "scene", and "model", and maybe "pose", "scale",
 * "tolerance" and "group". Files are relative to its folder.
 * \throws InputError that names the line and the cause. */
TruePoses readTruePoses(const std::filesystem::path& path);

/** \brief Writes the names and poses of scans for readTruePoses(). */
void writeTruePoses(const std::filesystem::path& path, const std::vector<TrueScene>& scans);

/** \brief The pose of 12 or 16 numbers, row by row, with their rounding taken out of its rotation.
 * Empty if they are no rigid transform. */
std::optional<Pose> poseOfNumbers(const std::vector<double>& numbers);

/** \brief For a message on numbers that poseOfNumbers() refuses. */
inline constexpr const char* kHowToWriteAPose =
    "a pose is a rigid transform: 12 or 16 numbers, row by row, parted by spaces";

}  // namespace shapeseek
