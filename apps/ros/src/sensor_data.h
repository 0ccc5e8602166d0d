#pragma once

// What sensor_msgs hold, as shapes in metres. Nothing here depends on ROS, and no message is
// trusted: each function throws InputError for one that contradicts itself.

#include <shapeseek/geometry/camera_info.h>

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

Shape decodeCloud(const Raster& raster, std::uint32_t point_step, const std::vector<Field>& fields,
                  const std::vector<std::uint32_t>& triangles = {});

// Millimetres as 16UC1 or mono16, or metres as 32FC1.
Shape decodeDepth(const Raster& raster, const std::string& encoding, const CameraInfo& camera,
                  bool is_rectified);

// rgb8, bgr8, rgba8, bgra8 or mono8.
std::vector<Color> decodeColors(const Raster& raster, const std::string& encoding);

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
template <typename Message>
CameraInfo cameraInfoOf(const Message& message, const double* k, const double* p,
                        const std::vector<double>& d) {
  CameraInfo info;
  info.width = message.width;
  info.height = message.height;
  info.distortion_model = message.distortion_model;
  info.d = d;
  std::copy_n(k, info.k.size(), info.k.begin());
  std::copy_n(p, info.p.size(), info.p.begin());
  info.binning_x = message.binning_x;
  info.binning_y = message.binning_y;
  info.roi = {message.roi.x_offset, message.roi.y_offset, message.roi.width, message.roi.height};
  return info;
}

}  // namespace shapeseek::node
