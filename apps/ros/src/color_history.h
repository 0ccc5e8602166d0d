#pragma once

#include <shapeseek/common/shape.h>

#include <deque>
#include <mutex>

namespace shapeseek::node {

// The last few colour images, for the depth images that come beside them. Threads may share it.
class ColorHistory {
 public:
  // Stamps are in seconds.
  void add(double stamp, std::uint32_t width, std::vector<Color> pixels);

  // Gives an organized cloud the colours that were taken at about its time, if there are any.
  // Throws InputError if they have another size.
  void paint(double stamp, Shape& cloud) const;

 private:
  struct Image {
    double stamp;
    std::uint32_t width;
    std::vector<Color> pixels;
  };

  mutable std::mutex mutex_;
  std::deque<Image> images_;
};

}  // namespace shapeseek::node
