#pragma once

#include <shapeseek/common/shape.h>

#include <filesystem>

namespace shapeseek {

/** \brief The camera's pose for each of some scans, from a table with the columns "scan" and
 * "pose". A row names a scan by its path from the table's folder, or by its file name alone.
 * \throws InputError that names the cause, such as a scan that has no row or several. */
std::vector<Pose> readCameraPoses(const std::filesystem::path& table,
                                  const std::vector<std::filesystem::path>& scans);

}  // namespace shapeseek
