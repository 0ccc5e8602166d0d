#pragma once

#include <cstddef>
#include <cstdint>

namespace shapeseek {

/** The kernels below take rows whose size in bytes is a multiple of this. */
inline constexpr std::size_t kByteRowAlignment = 64;

/** The dot product of two rows of `length` numbers between -127 and 127. */
std::int64_t dotBytes(const std::int16_t* query, const std::int8_t* row, std::size_t length);

/** For each of `count` rows of `length` bytes, how many bits set in `mask` differ from `query`. */
void countDifferingBits(const std::uint8_t* query, const std::uint8_t* mask,
                        const std::uint8_t* rows, std::size_t length, std::size_t count,
                        float* differing);

/** Packs whether each of `length` numbers is negative into `length` / 8 bytes. */
void packSigns(const std::int8_t* row, std::size_t length, std::uint8_t* bits);

}  // namespace shapeseek
