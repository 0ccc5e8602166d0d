#include "encoding/best_rows.h"

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "encoding/best_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// An insertion sort in each lane. It reads `stride` values, also past the row's end.
void insertRow(const float* row, float bias, std::uint32_t number, std::size_t count,
               std::size_t stride, float* best_values, std::uint32_t* best_rows) {
  const hn::CappedTag<float, 16> d;
  const hn::RebindToUnsigned<decltype(d)> du;
  for (std::size_t column = 0; column < stride; column += hn::Lanes(d)) {
    const auto fresh = hn::Add(hn::LoadU(d, row + column), hn::Set(d, bias));
    if (hn::AllFalse(d, hn::Gt(fresh, hn::LoadU(d, best_values + (count - 1) * stride + column))))
      continue;
    auto value = fresh;
    auto index = hn::Set(du, number);
    for (std::size_t slot = column; slot < count * stride; slot += stride) {
      const auto old_value = hn::LoadU(d, best_values + slot);
      const auto old_index = hn::LoadU(du, best_rows + slot);
      const auto yields = hn::Gt(fresh, old_value);
      hn::StoreU(hn::IfThenElse(yields, value, old_value), d, best_values + slot);
      hn::StoreU(hn::IfThenElse(hn::RebindMask(du, yields), index, old_index), du,
                 best_rows + slot);
      value = hn::IfThenElse(yields, old_value, value);
      index = hn::IfThenElse(hn::RebindMask(du, yields), old_index, index);
    }
  }
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(insertRow);

std::vector<float> nearnessBias(const Matrix& rows) {
  std::vector<float> bias(rows.rows());
  for (std::size_t i = 0; i < bias.size(); ++i)
    bias[i] = -rows.eigen().row(Eigen::Index(i)).squaredNorm() / 2;
  return bias;
}

BestRows::BestRows(std::size_t columns, std::size_t count)
    : count_(count),
      stride_(hwy::RoundUpTo(columns, 16)),
      values_(count * stride_, -std::numeric_limits<float>::infinity()),
      rows_(count * stride_) {}

void BestRows::add(const Matrix& rows, const float* bias) {
  std::vector<float> padded(stride_);
  for (std::size_t i = 0; i < rows.rows(); ++i) {
    const bool overruns = (rows.rows() - i) * rows.cols() < stride_;
    if (overruns)
      std::copy_n(rows.row(i), rows.cols(), padded.begin());
    HWY_DYNAMIC_DISPATCH(insertRow)
    (overruns ? padded.data() : rows.row(i), bias[i], seen_++, count_, stride_, values_.data(),
     rows_.data());
  }
}

}  // namespace shapeseek
#endif
