#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace shapeseek::io {

/** \brief The number types of PLY and PCD. */
enum class Scalar { kI8, kU8, kI16, kU16, kI32, kU32, kI64, kU64, kF32, kF64 };

inline std::size_t sizeOf(Scalar type) {
  constexpr std::array<std::uint8_t, 10> kSizes{1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
  return kSizes[static_cast<std::size_t>(type)];
}

/** \brief A value from unaligned bytes. Every supported processor is little-endian. */
template <typename T>
T load(const char* bytes, bool big_endian = false) {
  std::array<char, sizeof(T)> ordered;
  std::memcpy(ordered.data(), bytes, sizeof(T));
  if (big_endian)
    std::reverse(ordered.begin(), ordered.end());
  T value;
  std::memcpy(&value, ordered.data(), sizeof(T));
  return value;
}

[[gnu::always_inline]] inline double loadScalar(Scalar type, const char* bytes,
                                                bool big_endian = false) {
  // clang-format off
  switch (type) {
    case Scalar::kI8:  return load<std::int8_t>(bytes);
    case Scalar::kU8:  return load<std::uint8_t>(bytes);
    case Scalar::kI16: return load<std::int16_t>(bytes, big_endian);
    case Scalar::kU16: return load<std::uint16_t>(bytes, big_endian);
    case Scalar::kI32: return load<std::int32_t>(bytes, big_endian);
    case Scalar::kU32: return load<std::uint32_t>(bytes, big_endian);
    case Scalar::kI64: return static_cast<double>(load<std::int64_t>(bytes, big_endian));
    case Scalar::kU64: return static_cast<double>(load<std::uint64_t>(bytes, big_endian));
    case Scalar::kF32: return load<float>(bytes, big_endian);
    case Scalar::kF64: break;
  }
  // clang-format on
  return load<double>(bytes, big_endian);
}

/** \brief Whether these are only the zeros or line ends that writers leave after binary data. */
inline bool isPadding(std::string_view bytes) {
  return bytes.find_first_not_of('\0') == std::string_view::npos ||
         bytes.find_first_not_of(" \r\n") == std::string_view::npos;
}

}  // namespace shapeseek::io
