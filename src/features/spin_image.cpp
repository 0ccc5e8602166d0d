#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/features/spin_image.h>
#include <format>

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/nearby_runs.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "features/spin_image.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Makes one spin image after another. A point's four bilinear weights are added to its cell as one
// vector; only at the end do the cells hand them on to the bins at their corners.
class SpinAccumulator {
 public:
  SpinAccumulator(const PointGrid& support, float range, int width, int height)
      : support_(support),
        range_(range),
        width_(width),
        height_(height),
        bins_(hwy::RoundUpTo(std::size_t{1} * width * height, NearbyRuns::kPadding)),
        cells_(4 * kCopies * bins_),
        corners_(4, height + 1 + bins_) {}

  void describe(const Eigen::Vector3f& point, const Eigen::Vector3f& normal, float* image) {
    const NearbyRuns nearby(support_, point);
    for (const NearbyRuns::Run& run : nearby)
      gather(nearby, run, point, normal);
    scatter(std::exchange(count_, 0));
    emptyCells();
    const float* own = corners_.row(0) + height_ + 1;
    const float* from_below = corners_.row(1) + height_;
    const float* from_inside = corners_.row(2) + 1;
    const float* from_both = corners_.row(3);
    for (int bin = 0; bin < width_ * height_; ++bin)
      image[bin] = own[bin] + from_below[bin] + from_inside[bin] + from_both[bin];
  }

 private:
  using Floats = hn::CappedTag<float, NearbyRuns::kPadding>;
  static constexpr std::size_t kBatch = 512;
  static constexpr std::size_t kRoom = kBatch + 2 * NearbyRuns::kPadding;
  static constexpr std::size_t kCopies =
      4;  // Points take turns, so that no sum waits for the last.

  // Moves the cells' sums to one row for each corner, after height + 1 zeros.
  void emptyCells() {
    const Floats d;
    for (std::size_t bin = 0; bin < bins_; bin += hn::Lanes(d)) {
      float sums[4 * NearbyRuns::kPadding];
      for (std::size_t i = 0; i < 4 * hn::Lanes(d); i += hn::Lanes(d)) {
        auto sum = hn::Zero(d);
        for (std::size_t copy = 0; copy < kCopies; ++copy) {
          float* cells = &cells_[4 * (copy * bins_ + bin) + i];
          sum = hn::Add(sum, hn::LoadU(d, cells));
          hn::StoreU(hn::Zero(d), d, cells);
        }
        hn::StoreU(sum, d, sums + i);
      }
      hn::Vec<Floats> corner[4];
      hn::LoadInterleaved4(d, sums, corner[0], corner[1], corner[2], corner[3]);
      for (std::size_t k = 0; k < 4; ++k)
        hn::StoreU(corner[k], d, corners_.row(k) + height_ + 1 + bin);
    }
  }

  // Keeps alpha^2 and beta of the run's points that lie in the cylinder.
  HWY_INLINE void gather(const NearbyRuns& nearby, NearbyRuns::Run run,
                         const Eigen::Vector3f& point, const Eigen::Vector3f& normal) {
    const Floats d;
    // Copies, which the stores below cannot alias.
    const std::array p{point.x(), point.y(), point.z()};
    const std::array n{normal.x(), normal.y(), normal.z()};
    std::size_t count = count_;
    const auto limit = hn::Set(d, range_ * range_);
    for (std::size_t i = run.begin; i < run.end; i += hn::Lanes(d)) {
      const auto x = hn::Sub(hn::LoadU(d, nearby.x + i), hn::Set(d, p[0]));
      const auto y = hn::Sub(hn::LoadU(d, nearby.y + i), hn::Set(d, p[1]));
      const auto z = hn::Sub(hn::LoadU(d, nearby.z + i), hn::Set(d, p[2]));
      const auto squared = hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z)));
      const auto beta = hn::MulAdd(x, hn::Set(d, n[0]),
                                   hn::MulAdd(y, hn::Set(d, n[1]), hn::Mul(z, hn::Set(d, n[2]))));
      const auto beta2 = hn::Mul(beta, beta);
      const auto alpha2 = hn::Sub(squared, beta2);
      const auto inside = hn::And(hn::And(hn::FirstN(d, run.end - i), hn::Gt(squared, hn::Zero(d))),
                                  hn::Lt(hn::Max(alpha2, beta2), limit));
      hn::StoreU(hn::Compress(alpha2, inside), d, alpha2_ + count);
      hn::StoreU(hn::Compress(beta, inside), d, beta_ + count);
      count += hn::CountTrue(d, inside);
      if (count >= kBatch)
        scatter(std::exchange(count, 0));
    }
    count_ = count;
  }

  void scatter(std::size_t count) {
    const Floats d;
    const hn::RebindToSigned<Floats> di;
    const auto columns = static_cast<float>(width_ - 1);
    const auto rows = static_cast<float>(height_ - 1);
    const auto one = hn::Set(d, 1);
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
      const auto alpha = hn::Sqrt(hn::Max(hn::LoadU(d, alpha2_ + i), hn::Zero(d)));
      const auto u = hn::Mul(alpha, hn::Set(d, columns / range_));
      const auto v =
          hn::MulAdd(hn::LoadU(d, beta_ + i), hn::Set(d, rows / 2 / range_), hn::Set(d, rows / 2));
      const auto column = hn::Min(hn::Trunc(u), hn::Set(d, columns - 1));
      const auto row = hn::Min(hn::Trunc(v), hn::Set(d, rows - 1));
      const auto a = hn::Sub(u, column);
      const auto b = hn::Sub(v, row);
      const auto ab = hn::Mul(a, b);
      const auto cell = hn::MulAdd(column, hn::Set(d, rows + 1), row);
      hn::StoreU(hn::ConvertTo(di, hn::Mul(cell, hn::Set(d, 4))), di, offsets_ + i);
      hn::StoreInterleaved4(hn::Sub(hn::Sub(one, a), hn::Sub(b, ab)), hn::Sub(b, ab),
                            hn::Sub(a, ab), ab, d, weights_ + 4 * i);
    }
    // The last turn is filled up with points of no weight.
    std::fill_n(offsets_ + count, kCopies, 0);
    std::fill_n(weights_ + 4 * count, 4 * kCopies, 0.F);
    const hn::CappedTag<float, 4> corners;
    float* cells = cells_.data();
    const std::size_t copy_size = 4 * bins_;
    for (std::size_t i = 0; i < count; i += kCopies) {
      for (std::size_t copy = 0; copy < kCopies; ++copy) {
        float* cell = cells + copy * copy_size + offsets_[i + copy];
        const float* weights = weights_ + 4 * (i + copy);
        for (std::size_t k = 0; k < 4; k += hn::MaxLanes(corners))
          hn::StoreU(hn::Add(hn::LoadU(corners, cell + k), hn::LoadU(corners, weights + k)),
                     corners, cell + k);
      }
    }
  }

  const PointGrid& support_;
  float range_;
  int width_;
  int height_;
  std::size_t bins_;
  std::vector<float> cells_;
  Matrix corners_;
  std::size_t count_ = 0;
  float alpha2_[kRoom] = {};
  float beta_[kRoom] = {};
  std::int32_t offsets_[kRoom] = {};
  float weights_[4 * kRoom] = {};
};

void spinImages(const PointGrid& support, const SpinImageOptions& options,
                const Eigen::Vector3f* points, const Eigen::Vector3f* normals, std::size_t count,
                float* images) {
  SpinAccumulator accumulator(support, options.support_length, options.width, options.height);
  const std::size_t bins = std::size_t{1} * options.width * options.height;
  for (std::size_t i = 0; i < count; ++i)
    accumulator.describe(points[i], normals[i], images + i * bins);
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(spinImages);

SpinImageDescriber::SpinImageDescriber(const SpinImageOptions& options)
    : PointDescriber(options.basis_points), options_(options) {
  if (!(options.support > 0 || options.support_length > 0))
    throw UsageError("a spin image's support must be positive");
  if (std::min(options.width, options.height) < 2 || std::max(options.width, options.height) > 256)
    throw UsageError("a spin image has from 2 to 256 bins along each side");
}

std::string SpinImageDescriber::name() const {
  return std::format("spin-image/1(points={},support={},length={},bins={}x{},root={})",
                     options_.basis_points, options_.support, options_.support_length,
                     options_.width, options_.height, options_.square_root);
}

Matrix SpinImageDescriber::describeAt(const Surface& surface, const Points& points,
                                      const Points& normals) const {
  SpinImageOptions options = options_;
  if (!(options.support_length > 0))
    options.support_length = options.support * surface.radius;
  const PointGrid support(surface.points, options.support_length * float{M_SQRT2});
  Matrix images(points.size(), std::size_t{1} * options.width * options.height);
  parallelBlocks(points.size(), 64, [&](std::size_t begin, std::size_t end) {
    HWY_DYNAMIC_DISPATCH(spinImages)
    (support, options, &points[begin], &normals[begin], end - begin, images.row(begin));
    for (std::size_t i = begin; i < end; ++i) {
      auto image = images.eigen().row(Eigen::Index(i));
      if (const float sum = image.sum(); sum > 0)
        image *= 1 / sum;
      if (options.square_root)
        image = image.cwiseMax(0).cwiseSqrt();
    }
  });
  return images;
}

}  // namespace shapeseek
#endif
