#pragma once

// What sensor_msgs hold, as shapes in metres. Nothing here depends on ROS, and no message is
// trusted: each function throws InputError for one that contradicts itself.

#include <shapeseek/common/shape.h>

#include <string>
#include <string_view>

namespace shapeseek::node {

// The rows of a PointCloud2 or an Image.
struct Raster {
  std::string_view bytes;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t row_step = 0;
  bool is_big_endian = false;
};

// A PointField.
struct Field {
  std::string name;
  std::uint32_t offset = 0;
  std::uint8_t datatype = 0;
};

// What a CameraInfo says of the images as they are published.
struct Calibration {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::array<double, 4> intrinsics{};  // fx, fy, cx and cy.
  std::string distortion_model = {};
  std::vector<double> distortion = {};
};

Shape decodeCloud(const Raster& raster, std::uint32_t point_step, const std::vector<Field>& fields,
                  const std::vector<std::uint32_t>& triangles = {});

// Millimetres as 16UC1 or mono16, or metres as 32FC1.
Shape decodeDepth(const Raster& raster, const std::string& encoding, const Calibration& camera);

template <typename Message>
Raster rasterOf(const Message& message, std::uint32_t row_step) {
  return {{reinterpret_cast<const char*>(message.data.data()), message.data.size()},
          message.width,
          message.height,
          row_step,
          message.is_bigendian != 0};
}

template <typename PointCloud2>
Shape cloudShape(const PointCloud2& cloud, const std::vector<std::uint32_t>& triangles = {}) {
  std::vector<Field> fields;
  for (const auto& field : cloud.fields)
    fields.push_back({field.name, field.offset, field.datatype});
  return decodeCloud(rasterOf(cloud, cloud.row_step), cloud.point_step, fields, triangles);
}

// ROS 1 spells the matrices K, P and D, and ROS 2 k, p and d, so they are passed by themselves.
template <typename CameraInfo>
Calibration calibrationOf(const CameraInfo& info, const double* k, const double* p,
                          const std::vector<double>& d, bool is_rectified) {
  Calibration camera{info.width, info.height, {k[0], k[4], k[2], k[5]}};
  if (!is_rectified) {
    camera.distortion_model = info.distortion_model;
    camera.distortion = d;
  } else if (p[0] != 0) {
    camera.intrinsics = {p[0], p[5], p[2], p[6]};
  }
  const std::uint32_t across = std::max(info.binning_x, 1U);
  const std::uint32_t down = std::max(info.binning_y, 1U);
  camera.width = (info.roi.width != 0 ? info.roi.width : info.width) / across;
  camera.height = (info.roi.height != 0 ? info.roi.height : info.height) / down;
  const auto [fx, fy, cx, cy] = camera.intrinsics;
  camera.intrinsics = {fx / across, fy / down, (cx - info.roi.x_offset) / across,
                       (cy - info.roi.y_offset) / down};
  return camera;
}

}  // namespace shapeseek::node
