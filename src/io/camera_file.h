#pragma once

#include <shapeseek/geometry/camera_info.h>

#include <filesystem>

namespace shapeseek::io {

// What a file says about the camera that took an image.
struct CameraFile {
  CameraInfo info;
  std::optional<double> depth_scale = {};  // Metres per step.
};

// ROS's camera_info, as its calibrator saves it or as a topic is echoed.
CameraInfo parseCameraYaml(std::string_view bytes);

// Open3D's intrinsics, BOP's camera.json, or the given image's entry of a scene_camera.json.
CameraFile parseCameraJson(std::string_view bytes, const std::filesystem::path& image);

}  // namespace shapeseek::io
