#include <shapeseek/common/error.h>
#include <shapeseek/geometry/camera_info.h>

#include <format>

namespace shapeseek {

CameraInfo CameraInfo::pinhole(const std::array<double, 4>& intrinsics) {
  const auto [fx, fy, cx, cy] = intrinsics;
  CameraInfo camera;
  camera.k = {fx, 0, cx, 0, fy, cy, 0, 0, 1};
  return camera;
}

Shape CameraInfo::unproject(const std::vector<float>& depths, std::uint32_t columns,
                            bool is_rectified) const {
  const std::uint32_t across = std::max(binning_x, 1U);
  const std::uint32_t down = std::max(binning_y, 1U);
  const std::size_t rows = depths.size() / std::max(columns, 1U);
  const std::size_t own_columns = (roi.width != 0 ? roi.width : width) / across;
  const std::size_t own_rows = (roi.height != 0 ? roi.height : height) / down;
  if ((own_columns != 0 && own_columns != columns) || (own_rows != 0 && own_rows != rows)) {
    throw InputError(std::format(
        "the image has {}x{} pixels, but the camera was calibrated for {}x{}", columns, rows,
        own_columns != 0 ? own_columns : columns, own_rows != 0 ? own_rows : rows));
  }

  const bool takes_p = is_rectified && p[0] != 0;
  const auto [fx, fy, cx, cy] =
      takes_p ? std::array{p[0], p[5], p[2], p[6]} : std::array{k[0], k[4], k[2], k[5]};
  const std::array intrinsics{fx / across, fy / down, (cx - roi.x_offset) / across,
                              (cy - roi.y_offset) / down};
  Shape cloud = (is_rectified ? Lens(intrinsics) : Lens(intrinsics, distortion_model, d))
                    .unproject(depths, columns);
  if (takes_p) {  // From u = (fx x + Tx) / z + cx.
    cloud.origin = {-p[3] / fx, -p[7] / fy, 0};
    cloud.sensor = Pose(Eigen::Translation3d(cloud.origin));
  }
  return cloud;
}

}  // namespace shapeseek
