#include <shapeseek/io/bop.h>

#include "io/camera_file.h"
#include "io/json_file.h"

namespace shapeseek::io {
namespace {

CameraFile cameraFileOf(const nlohmann::json& camera, const std::array<double, 4>& intrinsics) {
  CameraFile file{CameraInfo::pinhole(intrinsics)};
  file.info.width = std::max(camera.value("width", 0), 0);  // Open3D writes -1 for none.
  file.info.height = std::max(camera.value("height", 0), 0);
  return file;
}

CameraFile open3dCamera(const nlohmann::json& camera) {
  const auto k = camera.at("intrinsic_matrix").get<std::array<double, 9>>();
  // Open3D writes it by columns. One that was typed by rows has its zeros elsewhere.
  return k[6] == 0 && k[7] == 0 ? cameraFileOf(camera, {k[0], k[4], k[2], k[5]})
                                : cameraFileOf(camera, {k[0], k[4], k[6], k[7]});
}

CameraFile bopCamera(const nlohmann::json& camera) {
  CameraFile file;
  if (camera.contains("fx")) {
    file =
        cameraFileOf(camera, {camera.at("fx"), camera.at("fy"), camera.at("cx"), camera.at("cy")});
  } else {
    const auto k = camera.at("cam_K").get<std::array<double, 9>>();
    file.info = CameraInfo::pinhole({k[0], k[4], k[2], k[5]});
  }
  if (camera.contains("depth_scale"))
    file.depth_scale = 1e-3 * camera["depth_scale"].get<double>();
  return file;
}

}  // namespace

CameraFile parseCameraJson(std::string_view bytes, const std::filesystem::path& image) {
  return withJson(bytes, "BOP or Open3D", [&](const nlohmann::json& file) {
    if (file.contains("intrinsic_matrix") || file.contains("intrinsic"))
      return open3dCamera(file.value("intrinsic", file));
    if (file.contains("fx"))
      return bopCamera(file);
    const std::string id = std::to_string(bopId(image.stem().string()));
    if (!file.contains(id))
      throw InputError("it has no entry for image " + id);
    return bopCamera(file[id]);
  });
}

}  // namespace shapeseek::io
