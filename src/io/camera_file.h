#pragma once

#include <shapeseek/geometry/lens.h>

#include <filesystem>

namespace shapeseek::io {

/** \brief What a file says about the camera that took an image. */
struct CameraFile {
  Lens lens;
  std::optional<double> depth_scale;  ///< Metres per step.
  std::optional<double> width;        ///< Of the image that the calibration is for.
  std::optional<double> height;
};

/** \brief ROS's camera_info, as its calibrator saves it or as a topic is echoed. */
CameraFile parseCameraInfo(std::string_view bytes);

/** \brief BOP's camera.json, or the given image's entry of a scene_camera.json. */
CameraFile parseBopCamera(std::string_view bytes, const std::filesystem::path& image);

}  // namespace shapeseek::io
