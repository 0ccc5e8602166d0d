#pragma once

#include <shapeseek/io/shape_file.h>

namespace shapeseek {

/** \brief How to read a depth image, and which part of a scan to keep. */
struct ScanFileOptions {
  ReadOptions limits;  ///< A pixel counts as a point.

  /** \brief fx, fy, cx and cy of a depth image, in pixels. */
  std::optional<std::array<double, 4>> intrinsics;
  /** \brief In place of `intrinsics`: a ROS `camera_info` YAML file, whose lens distortion is
   * undone, Open3D's JSON, or BOP's `scene_camera.json` or `camera.json`. With neither,
   * `scene_camera.json` is looked for above the image's folder, where BOP keeps it. */
  std::filesystem::path camera_file;
  /** \brief Metres per step of a depth image's values. Otherwise BOP's; else a millimetre for
   * integers, and `unit` or a metre for floats. */
  std::optional<double> depth_scale;

  /** \brief Where the sensor stood, in place of what the file says. It looks at the scan's centre.
   */
  std::optional<Eigen::Vector3d> sensor;

  /** \brief A PNG of an organized scan's size. Pixels that are 0 in it are left out. */
  std::filesystem::path mask;
  /** \brief Keeps only the pixels that have this value in the mask: a grey level, a palette index,
   * or 0xRRGGBB. */
  std::optional<std::uint32_t> label;
  /** \brief Keeps only these pixels of an organized scan: left, top, width and height. */
  std::optional<std::array<std::uint32_t, 4>> pixel_box;
  /** \brief Keeps only what is inside: the least x, y and z, then the greatest. */
  std::optional<std::array<double, 6>> box;
  /** \brief Keeps only what is between these distances along the sensor's z axis. */
  std::optional<std::array<double, 2>> depth_range;

  /** \brief Whether the depth image is rectified, so that a `camera_info`'s P describes it. */
  bool is_rectified = false;
  /** \brief Metres per unit, if the file states none. */
  std::optional<double> unit;

  /** \brief A PNG or a JPEG that is registered to an organized scan, pixel for pixel. Or a folder
   * that holds one with the name of the scan's file. */
  std::filesystem::path color_image;
};

/** \brief Reads a depth image as PNG, TIFF or NPY, or any file that readShape() takes, and narrows
 * it.
 *
 * A depth image becomes an organized cloud in metres in the camera's frame, with NaN for the
 * values 0 and 65535. Points that are left out become NaN too, so that the others keep their index.
 * \throws InputError if a file cannot be read, or nothing is left. UsageError for absurd options.
 */
Shape readScan(const std::filesystem::path& path, const ScanFileOptions& options = {});

/** \brief Writes the z of an organized cloud as a 16-bit PNG, with 0 for what it cannot hold.
 * \param path The file.
 * \param cloud In the camera's frame.
 * \param depth_scale The length of one step, in the cloud's unit. */
void writeDepthImage(const std::filesystem::path& path, const Shape& cloud,
                     double depth_scale = 0.001);

/** \brief Writes a 16-bit grey PNG of the given width, such as a label image. */
void writeGreyImage(const std::filesystem::path& path, const std::vector<std::uint16_t>& pixels,
                    std::uint32_t width);

}  // namespace shapeseek
