#pragma once

#include <shapeseek/common/shape.h>

#include <cstdint>
#include <utility>
#include <vector>

namespace shapeseek {

/** \brief Seeded random numbers that are the same with every standard library, which `<random>`'s
 * distributions are not. The generator is SplitMix64. */
class Random {
 public:
  /** \brief Different streams of one seed are independent: give each parallel task its own. */
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  /** \brief 64 random bits. */
  std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15U); }

  /** \brief Uniform in [0, count), for a count below 2^32. */
  std::size_t below(std::size_t count) { return ((bits() >> 32U) * count) >> 32U; }

  /** \brief Uniform in [low, high). */
  float uniform(float low = 0, float high = 1) {
    return low + (high - low) * static_cast<float>(bits() >> 40U) * 0x1p-24F;
  }

  /** \brief In [low, high), with a uniform logarithm. Both are above 0. */
  float logUniform(float low, float high);

  /** \brief Standard normal. */
  float normal();

  /** \brief Uniform on the unit sphere. */
  Eigen::Vector3f direction();

  /** \brief A uniform rotation, then a shift of up to `reach` along each axis. */
  Pose pose(double reach = 0);

  /** \brief Puts the items in random order. */
  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i)
      std::swap(items[i - 1], items[below(i)]);
  }

  /** \brief Up to `count` different numbers of [0, size), in random order. */
  std::vector<std::size_t> subset(std::size_t size, std::size_t count);

 private:
  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace shapeseek
