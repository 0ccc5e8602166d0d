#pragma once

#include <shapeseek/geometry/lens.h>

#include <string>

namespace shapeseek {

/** \brief A camera's calibration, with the fields and the meaning of ROS's `CameraInfo`. */
struct CameraInfo {
  /** \brief A window of the sensor, in its full resolution. All zeros are the whole sensor. */
  struct Region {
    std::uint32_t x_offset = 0;  ///< Its first column.
    std::uint32_t y_offset = 0;  ///< Its first row.
    std::uint32_t width = 0;     ///< In pixels.
    std::uint32_t height = 0;    ///< In pixels.
  };

  /** \brief An ideal camera of unknown resolution, from fx, fy, cx and cy. */
  static CameraInfo pinhole(const std::array<double, 4>& intrinsics);

  /** \brief The organized cloud of a depth image, binned and cropped as stated here.
   * \param depths Along the optical axis, row by row.
   * \param columns The image's width.
   * \param is_rectified Whether P describes the image, or K and D do. With P, the second camera of
   * a stereo pair gives points in the first one's frame, so the depths must be in metres.
   * \throws InputError if the image has another size, or as Lens does. */
  Shape unproject(const std::vector<float>& depths, std::uint32_t columns, bool is_rectified) const;

  std::uint32_t width = 0;       ///< Of the whole sensor; 0 if unknown.
  std::uint32_t height = 0;      ///< The same.
  std::string distortion_model;  ///< As for Lens.
  std::vector<double> d;         ///< The distortion's coefficients.
  std::array<double, 9> k{};     ///< The raw image's camera matrix, row by row.
  std::array<double, 12> p{};    ///< The rectified image's projection; if zero, K serves.
  std::uint32_t binning_x = 0;   ///< So many columns make a pixel; 0 is 1.
  std::uint32_t binning_y = 0;   ///< The same for rows.
  Region roi;                    ///< What the image shows.
};

}  // namespace shapeseek
