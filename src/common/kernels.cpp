#include <shapeseek/common/error.h>
#include <shapeseek/common/kernels.h>

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {

// A tile of the product is kTileRows by two vectors: twelve sums, which fit AVX2's registers.
constexpr std::size_t kTileRows = 6;
constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
constexpr std::size_t kTileCols = 2 * kLanes;
using Tile = Floats[kTileRows][2];

// Calls use(row, column, width, values) for each tile-wide piece of each row of a * b, from left to
// right. The values are padded with zeros to a whole tile.
template <typename Use>
HWY_INLINE void forEachTile(const Matrix& a, const Matrix& b, const Use& use) {
  const std::size_t depth = a.cols();
  std::vector<float> panel(depth * kTileCols);
  for (std::size_t column = 0; column < b.cols(); column += kTileCols) {
    const std::size_t width = std::min(kTileCols, b.cols() - column);
    if (width < kTileCols)
      std::fill(panel.begin(), panel.end(), 0.F);
    for (std::size_t k = 0; k < depth; ++k)
      std::copy_n(b.row(k) + column, width, &panel[k * kTileCols]);

    for (std::size_t row = 0; row < a.rows(); row += kTileRows) {
      const float* rows[kTileRows];
      Tile tile;
      for (std::size_t i = 0; i < kTileRows; ++i) {
        rows[i] = a.row(std::min(row + i, a.rows() - 1));
        tile[i][0] = tile[i][1] = hn::Zero(kFloats);
      }
      for (std::size_t k = 0; k < depth; ++k) {
        const Floats left = hn::LoadU(kFloats, &panel[k * kTileCols]);
        const Floats right = hn::LoadU(kFloats, &panel[k * kTileCols + kLanes]);
        for (std::size_t i = 0; i < kTileRows; ++i) {
          const Floats factor = splat(rows[i][k]);
          tile[i][0] = hn::MulAdd(factor, left, tile[i][0]);
          tile[i][1] = hn::MulAdd(factor, right, tile[i][1]);
        }
      }
      float values[kTileRows][kTileCols];
      for (std::size_t i = 0; i < kTileRows; ++i) {
        hn::StoreU(tile[i][0], kFloats, values[i]);
        hn::StoreU(tile[i][1], kFloats, values[i] + kLanes);
      }
      for (std::size_t i = 0; i < std::min(kTileRows, a.rows() - row); ++i)
        use(row + i, column, width, values[i]);
    }
  }
}

struct StoreProduct {
  Matrix& product;

  HWY_INLINE void operator()(std::size_t row, std::size_t column, std::size_t width,
                             const float* values) const {
    if (width == kTileCols)
      std::copy_n(values, kTileCols, product.row(row) + column);
    else
      std::copy_n(values, width, product.row(row) + column);
  }
};

struct KeepBest {
  const float* bias;  // Padded with minus infinity to whole tiles.
  float* best_values;
  std::uint32_t* best_columns;

  HWY_INLINE void operator()(std::size_t row, std::size_t column, std::size_t /*width*/,
                             const float* values) const {
    const Floats left = hn::Add(hn::LoadU(kFloats, values), hn::LoadU(kFloats, bias + column));
    const Floats right =
        hn::Add(hn::LoadU(kFloats, values + kLanes), hn::LoadU(kFloats, bias + column + kLanes));
    const Floats larger = hn::Max(left, right);
    if (hn::AllFalse(kFloats, hn::Gt(larger, splat(best_values[row]))))
      return;
    const Floats best = hn::MaxOfLanes(kFloats, larger);
    const std::intptr_t in_left = hn::FindFirstTrue(kFloats, hn::Eq(left, best));
    const std::intptr_t in_right = hn::FindFirstTrue(kFloats, hn::Eq(right, best));
    best_values[row] = hn::GetLane(best);
    best_columns[row] = column + (in_left >= 0 ? in_left : kLanes + in_right);
  }
};

void multiplyInto(const Matrix& a, const Matrix& b, Matrix& product) {
  forEachTile(a, b, StoreProduct{product});
}

void findBestColumns(const Matrix& points, const Matrix& weights, std::vector<float> bias,
                     std::uint32_t* columns) {
  constexpr float kWorst = -std::numeric_limits<float>::infinity();
  bias.resize(hwy::RoundUpTo(bias.size(), kTileCols), kWorst);
  std::vector<float> values(points.rows(), kWorst);
  forEachTile(points, weights, KeepBest{bias.data(), values.data(), columns});
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(multiplyInto);
HWY_EXPORT(findBestColumns);

Matrix multiply(const Matrix& a, const Matrix& b) {
  if (a.rows() > 0 && a.cols() != b.rows())
    throw UsageError("cannot multiply matrices whose inner sizes differ");
  Matrix product(a.rows(), b.cols());
  HWY_DYNAMIC_DISPATCH(multiplyInto)(a, b, product);
  return product;
}

std::vector<std::uint32_t> bestColumns(const Matrix& points, const Matrix& weights,
                                       const std::vector<float>& bias) {
  if ((points.rows() > 0 && points.cols() != weights.rows()) || bias.size() != weights.cols())
    throw UsageError("the descriptors and the words differ in size");
  std::vector<std::uint32_t> columns(points.rows());
  HWY_DYNAMIC_DISPATCH(findBestColumns)(points, weights, bias, columns.data());
  return columns;
}

}  // namespace shapeseek
#endif
