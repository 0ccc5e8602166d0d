#include "shortlist/byte_kernels.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shortlist/byte_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

std::int64_t dotByteRows(const std::int16_t* query, const std::int8_t* row, std::size_t length) {
  constexpr std::size_t kWithoutOverflow = 1U << 17U;
  constexpr hn::CappedTag<std::int32_t, 16> kSums;
#if HWY_TARGET == HWY_SCALAR
  constexpr hn::Rebind<std::int16_t, decltype(kSums)> kShorts;
#else
  constexpr hn::Repartition<std::int16_t, decltype(kSums)> kShorts;
#endif
  constexpr hn::Rebind<std::int8_t, decltype(kShorts)> kBytes;
  std::int64_t total = 0;
  for (std::size_t begin = 0; begin < length; begin += kWithoutOverflow) {
    const std::size_t end = std::min(length, begin + kWithoutOverflow);
    auto even = hn::Zero(kSums);
    auto odd = hn::Zero(kSums);
    for (std::size_t i = begin; i < end; i += hn::Lanes(kShorts)) {
      even = hn::ReorderWidenMulAccumulate(kSums, hn::LoadU(kShorts, query + i),
                                           hn::PromoteTo(kShorts, hn::LoadU(kBytes, row + i)), even,
                                           odd);
    }
    total += hn::GetLane(hn::SumOfLanes(kSums, hn::Add(even, odd)));
  }
  return total;
}

void countRowBits(const std::uint8_t* query, const std::uint8_t* mask, const std::uint8_t* rows,
                  std::size_t length, std::size_t count, float* differing) {
  constexpr hn::CappedTag<std::uint64_t, 8> kWords;
  const auto load = [&](const std::uint8_t* bytes) HWY_ATTR {
    return hn::LoadU(kWords, reinterpret_cast<const std::uint64_t*>(bytes));
  };
  for (std::size_t row = 0; row < count; ++row, rows += length) {
    auto sum = hn::Zero(kWords);
    for (std::size_t i = 0; i < length; i += 8 * hn::Lanes(kWords))
      sum += hn::PopulationCount(hn::And(hn::Xor(load(query + i), load(rows + i)), load(mask + i)));
    differing[row] = static_cast<float>(hn::GetLane(hn::SumOfLanes(kWords, sum)));
  }
}

void packRowSigns(const std::int8_t* row, std::size_t length, std::uint8_t* bits) {
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t i = 0; i < length; ++i)
    bits[i / 8] = (bits[i / 8] >> 1U) | (row[i] < 0 ? 0x80U : 0U);
#else
  constexpr hn::CappedTag<std::int8_t, 64> kBytes;
  for (std::size_t i = 0; i < length; i += hn::Lanes(kBytes))
    hn::StoreMaskBits(kBytes, hn::Lt(hn::LoadU(kBytes, row + i), hn::Zero(kBytes)), bits + i / 8);
#endif
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(dotByteRows);
HWY_EXPORT(countRowBits);
HWY_EXPORT(packRowSigns);

std::int64_t dotBytes(const std::int16_t* query, const std::int8_t* row, std::size_t length) {
  return HWY_DYNAMIC_DISPATCH(dotByteRows)(query, row, length);
}

void countDifferingBits(const std::uint8_t* query, const std::uint8_t* mask,
                        const std::uint8_t* rows, std::size_t length, std::size_t count,
                        float* differing) {
  HWY_DYNAMIC_DISPATCH(countRowBits)(query, mask, rows, length, count, differing);
}

void packSigns(const std::int8_t* row, std::size_t length, std::uint8_t* bits) {
  HWY_DYNAMIC_DISPATCH(packRowSigns)(row, length, bits);
}

}  // namespace shapeseek
#endif
