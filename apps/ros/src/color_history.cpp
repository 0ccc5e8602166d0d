#include "color_history.h"

#include <shapeseek/common/error.h>

#include <algorithm>

namespace shapeseek::node {

void ColorHistory::add(double stamp, std::uint32_t width, std::vector<Color> pixels) {
  constexpr std::size_t kKept = 8;
  const std::lock_guard lock(mutex_);
  images_.push_back({stamp, width, std::move(pixels)});
  if (images_.size() > kKept)
    images_.pop_front();
}

void ColorHistory::paint(double stamp, Shape& cloud) const {
  constexpr double kLongestLag = 0.05;  // After more, a moving camera's colours are elsewhere.
  const std::lock_guard lock(mutex_);
  const auto lag = [&](const Image& image) { return std::abs(image.stamp - stamp); };
  const auto nearest = std::ranges::min_element(images_, {}, lag);
  if (nearest == images_.end() || lag(*nearest) > kLongestLag)
    return;
  if (nearest->width != cloud.width || nearest->pixels.size() != cloud.points.size())
    throw InputError("the colour image differs in size from the depth image; register them");
  cloud.colors = nearest->pixels;
}

}  // namespace shapeseek::node
