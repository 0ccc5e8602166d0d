#include <shapeseek/common/random.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shapeseek {

float Random::logUniform(float low, float high) { return low * std::pow(high / low, uniform()); }

float Random::normal() {
  const float length = std::sqrt(-2 * std::log(1 - uniform()));  // Box and Muller.
  return length * std::cos(uniform(0, 2 * M_PI));
}

Eigen::Vector3f Random::direction() {
  const float z = uniform(-1, 1);
  const float turn = uniform(0, 2 * M_PI);
  const float across = std::sqrt(1 - z * z);
  return {across * std::cos(turn), across * std::sin(turn), z};
}

Pose Random::pose(double reach) {
  Eigen::Quaterniond rotation;
  for (double& coefficient : rotation.coeffs())
    coefficient = normal();
  Pose pose(rotation.normalized());
  for (int axis = 0; axis < 3; ++axis)
    pose.translation()[axis] = reach * uniform(-1, 1);
  return pose;
}

std::vector<std::size_t> Random::subset(std::size_t size, std::size_t count) {
  std::vector<std::size_t> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  count = std::min(count, size);
  for (std::size_t i = 0; i < count; ++i)
    std::swap(numbers[i], numbers[i + below(size - i)]);
  numbers.resize(count);
  return numbers;
}

}  // namespace shapeseek
