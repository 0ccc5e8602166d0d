#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/features/shell_descriptor.h>

#include <hwy/aligned_allocator.h>
#include <format>

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "features/shell_descriptor.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {

constexpr int kShells = 4;
constexpr int kOrders = 4;
constexpr int kFields = 4;
constexpr int kBins = 7 + 4 + 5 + 3 + 9;
constexpr int kHarmonics = kFields * kOrders;
constexpr int kChannels = kBins + 2 * kHarmonics;
static_assert(kShellDescriptorSize == 1 + kShells * (1 + kBins + kHarmonics + 4 * kOrders) +
                                          (kShells - 1) * 2 * kHarmonics);

// The surfels of one support, a vector at a time, relative to its centre and in its radii.
class Support {
 public:
  explicit Support(std::size_t most) : stride_(most + kMostLanes), values_(6 * stride_) {}

  HWY_INLINE void gather(const PointColumns& points, const PointColumns& normals,
                         const Eigen::Vector3f& centre, float radius) {
    size_ = 0;
    for (std::size_t i = 0; i < points.x.size(); i += hn::Lanes(kFloats)) {
      const Vector3 offset = (load3(points, i) - broadcast3(centre)) * splat(1 / radius);
      const auto inside = dot(offset, offset) < splat(1);
      if (hn::AllFalse(kFloats, inside))
        continue;
      // Without AVX-512, compressing costs far more than shuffling, so it is done once.
      const auto order = hn::IndicesFromVec(
          kFloats, hn::Compress(hn::Iota(kIndices, 0), hn::RebindMask(kIndices, inside)));
      const Vector3 normal = load3(normals, i);
      float* to = &values_[size_];
      for (const Floats& values : {offset.x, offset.y, offset.z, normal.x, normal.y, normal.z}) {
        hn::StoreU(hn::TableLookupLanes(values, order), kFloats, to);
        to += stride_;
      }
      size_ += hn::CountTrue(kFloats, inside);
    }
    for (int row = 0; row < 6; ++row)  // The last vector is filled with surfels outside the ball.
      hn::StoreU(splat(1), kFloats, &values_[row * stride_ + size_]);
  }

  std::size_t size() const { return size_; }
  HWY_INLINE Vector3 offsets(std::size_t i) const { return rows(i); }
  HWY_INLINE Vector3 normals(std::size_t i) const { return rows(3 * stride_ + i); }

 private:
  HWY_INLINE Vector3 rows(std::size_t i) const {
    return {hn::LoadU(kFloats, &values_[i]), hn::LoadU(kFloats, &values_[stride_ + i]),
            hn::LoadU(kFloats, &values_[2 * stride_ + i])};
  }

  std::size_t stride_;
  std::size_t size_ = 0;
  std::vector<float> values_;
};

HWY_INLINE Floats clampUnit(Floats x) { return hn::Min(hn::Max(x, splat(0)), splat(1)); }

// The mean normal of the keypoint's own side of the surface, near the keypoint.
HWY_INLINE Eigen::Vector3f steadyAxis(const Support& support, const Eigen::Vector3f& normal) {
  constexpr float kReach = 0.35F;
  Vector3 sum = broadcast3(Eigen::Vector3f::Zero());
  for (std::size_t i = 0; i < support.size(); i += hn::Lanes(kFloats)) {
    const Vector3 offset = support.offsets(i);
    const Floats near = clampUnit(splat(1) - dot(offset, offset) * splat(1 / (kReach * kReach)));
    const Floats side = clampUnit(dot(support.normals(i), broadcast3(normal)) + splat(0.3F));
    sum = sum + support.normals(i) * (near * side);
  }
  return (Eigen::Vector3f(sumOf(sum.x), sumOf(sum.y), sumOf(sum.z)) + 0.01F * normal).normalized();
}

// Linear interpolation of x, from 0 to 1, between kCount bins.
template <int kCount>
HWY_INLINE Floats* softBins(Floats x, Floats* bins) {
  const Floats place = clampUnit(x) * splat(kCount - 1);
  for (int bin = 0; bin < kCount; ++bin)
    bins[bin] = hn::Max(splat(0), splat(1) - hn::Abs(place - splat(static_cast<float>(bin))));
  return bins + kCount;
}

// From [-1, 1] to [0, 1], stretching the middle, where smooth surfaces differ.
HWY_INLINE Floats stretched(Floats x) {
  return hn::MulAdd(x / (hn::Abs(x) + splat(0.5F)), splat(0.75F), splat(0.5F));
}

// What a vector of surfels adds to the shells (weights) and to their sums (channels).
struct alignas(64) Terms {
  Floats weights[kShells];
  Floats channels[kChannels];
};

HWY_INLINE void computeTerms(const Vector3& offset, const Vector3& normal,
                             const Eigen::Matrix3f& frame, Terms& terms) {
  const Vector3 d = rotate(frame, offset);
  const Vector3 m = rotate(frame, normal);
  const Floats across = hn::Sqrt(d.x * d.x + d.y * d.y);
  const Floats distance = hn::Sqrt(dot(d, d));
  // Directions fade out near the keypoint and its axis, where noise decides them.
  const Floats per_distance = splat(1) / (distance + splat(0.05F));
  const Floats per_across = splat(1) / hn::Max(across, splat(0.1F));
  const Floats cosine = d.x * per_across;
  const Floats sine = d.y * per_across;
  const Floats elevation = d.z * per_distance;
  const Floats lean = dot(d, m) * per_distance;
  const Floats twist = m.y * cosine - m.x * sine;
  const Floats bend = hn::Sqrt(hn::Max(splat(1) - m.z, splat(0))) * splat(0.85F);

  const Floats weight = clampUnit(hn::MulAdd(m.z, splat(0.8F), splat(0.6F))) *
                        clampUnit((splat(1) - distance) * splat(10));
  softBins<kShells>((distance - splat(0.2F)) * splat(1 / 0.7F), terms.weights);
  for (Floats& shell : terms.weights)
    shell *= weight;

  Floats* next = softBins<7>(stretched(elevation), terms.channels);
  next = softBins<4>(bend, next);
  next = softBins<5>(stretched(lean), next);
  next = softBins<3>(hn::Abs(twist), next);
  Floats elevations[3];
  Floats leans[3];
  softBins<3>(stretched(elevation), elevations);
  softBins<3>(stretched(lean), leans);
  for (int i = 0; i < 9; ++i)
    *next++ = elevations[i / 3] * leans[i % 3];

  const Floats fields[kFields] = {splat(1), elevation, lean, twist};
  Floats real = cosine;
  Floats imaginary = sine;
  for (int order = 0; order < kOrders; ++order) {
    for (int field = 0; field < kFields; ++field) {
      next[field * kOrders + order] = fields[field] * real;
      next[kHarmonics + field * kOrders + order] = fields[field] * imaginary;
    }
    const Floats turned = real * cosine - imaginary * sine;
    imaginary = real * sine + imaginary * cosine;
    real = turned;
  }
}

using ShellSums = float[kShells][kChannels];

HWY_INLINE void sumTerms(const Terms* terms, std::size_t count, ShellSums& sums) {
  constexpr int kAtOnce = 3;  // With four shells, twelve sums: they fit AVX2's registers.
  static_assert(kChannels % kAtOnce == 0);
  for (int first = 0; first < kChannels; first += kAtOnce) {
    Floats tile[kAtOnce][kShells];
    for (auto& row : tile)
      std::fill_n(row, kShells, splat(0));
    for (std::size_t i = 0; i < count; ++i) {
      for (int c = 0; c < kAtOnce; ++c) {
        for (int shell = 0; shell < kShells; ++shell)
          tile[c][shell] =
              hn::MulAdd(terms[i].channels[first + c], terms[i].weights[shell], tile[c][shell]);
      }
    }
    for (int c = 0; c < kAtOnce; ++c) {
      for (int shell = 0; shell < kShells; ++shell)
        sums[shell][first + c] = sumOf(tile[c][shell]);
    }
  }
}

// Coefficients z / sqrt|z|, so that their products grow like the field and not like its square.
struct Harmonics {
  float real[kHarmonics], imaginary[kHarmonics];
};

HWY_INLINE float* writeProducts(const Harmonics& a, int first_a, const Harmonics& b, int first_b,
                                int count, float* HWY_RESTRICT out) {
  for (int i = 0; i < count; ++i) {
    const int p = first_a + i;
    const int q = first_b + i;
    out[i] = a.real[p] * b.real[q] + a.imaginary[p] * b.imaginary[q];
    out[count + i] = a.imaginary[p] * b.real[q] - a.real[p] * b.imaginary[q];
  }
  return out + count + count;
}

HWY_INLINE void writeInvariants(const ShellSums& sums, float surfels_per_disc,
                                float* HWY_RESTRICT out) {
  float masses[kShells];
  float total = 1e-3F;
  for (int shell = 0; shell < kShells; ++shell)
    total += masses[shell] = std::accumulate(sums[shell], sums[shell] + 7, 0.F);
  *out++ = std::sqrt(total / surfels_per_disc);

  Harmonics harmonics[kShells];
  for (int shell = 0; shell < kShells; ++shell) {
    const float share = 1 / (masses[shell] + 0.05F * total);  // A nearly empty shell says little.
    *out++ = std::sqrt(masses[shell] / total);
    for (int bin = 0; bin < kBins; ++bin)
      *out++ = std::sqrt(sums[shell][bin] * share + 0.002F);
    for (int i = 0; i < kHarmonics; ++i) {
      const float real = sums[shell][kBins + i] * share;
      const float imaginary = sums[shell][kBins + kHarmonics + i] * share;
      const float length = std::sqrt(real * real + imaginary * imaginary + 1e-5F);
      *out++ = length;
      harmonics[shell].real[i] = real / std::sqrt(length);
      harmonics[shell].imaginary[i] = imaginary / std::sqrt(length);
    }
    out = writeProducts(harmonics[shell], 0, harmonics[shell], kOrders, kOrders, out);
    out = writeProducts(harmonics[shell], 2 * kOrders, harmonics[shell], 3 * kOrders, kOrders, out);
    if (shell > 0)
      out = writeProducts(harmonics[shell - 1], 0, harmonics[shell], 0, kHarmonics, out);
  }
}

void describeKeypoints(const PointColumns& points, const PointColumns& normals, float radius,
                       float surfels_per_disc, std::size_t begin, std::size_t end,
                       ShellFeatures& features) {
  Support support(points.x.size());
  // On Arm, std::vector could not call the constructor of a target's vectors.
  const auto terms = hwy::AllocateAligned<Terms>(points.x.size() / hn::Lanes(kFloats) + 1);
  for (std::size_t key = begin; key < end; ++key) {
    support.gather(points, normals, features.positions[key], radius);
    const Eigen::Vector3f axis = features.axes[key] = steadyAxis(support, features.axes[key]);
    const Eigen::Vector3f tangent = axis.unitOrthogonal();
    Eigen::Matrix3f frame;
    frame << tangent.transpose(), axis.cross(tangent).transpose(), axis.transpose();

    const std::size_t vectors = hwy::DivCeil(support.size(), hn::Lanes(kFloats));
    for (std::size_t i = 0; i < vectors; ++i) {
      const std::size_t first = i * hn::Lanes(kFloats);
      computeTerms(support.offsets(first), support.normals(first), frame, terms[i]);
    }
    ShellSums sums;
    sumTerms(terms.get(), vectors, sums);
    writeInvariants(sums, surfels_per_disc, features.descriptors.row(key));
  }
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(describeKeypoints);

ShellFeatures describeShells(const Surfels& surface, float radius, std::size_t count) {
  // A flat support holds this many surfels, a thin one at least this share. More are steadier.
  constexpr float kSurfelsPerDisc = 260;
  constexpr std::size_t kFewestSurfels = 400;
  const float discs = surface.area / (float{M_PI} * radius * radius);
  const std::size_t used = std::min(
      surface.size(),
      std::max(kFewestSurfels, static_cast<std::size_t>(std::min(kSurfelsPerDisc * discs, 1e9F))));
  const PointColumns points(surface.points, used, std::numeric_limits<float>::infinity());
  const PointColumns normals(surface.normals, used, 0);

  Surfels keys = surface.first(count);
  ShellFeatures features{std::move(keys.points), std::move(keys.normals), {}};
  features.descriptors = Matrix(features.positions.size(), kShellDescriptorSize);
  parallelBlocks(features.positions.size(), 64, [&](std::size_t begin, std::size_t end) {
    HWY_DYNAMIC_DISPATCH(describeKeypoints)
    (points, normals, radius, static_cast<float>(used) / discs, begin, end, features);
  });
  return features;
}

std::string ShellDescriber::name() const {
  return std::format("shell/1 support={} keypoints={}", support_, keypoints_);
}

Features ShellDescriber::describe(const Surface& surface) const {
  if (!(support_ > 0) || keypoints_ == 0)
    throw UsageError("shell descriptors need a support above zero, and at least one keypoint");
  ShellFeatures features =
      describeShells(coarseToFine(surface), support_ * surface.radius, keypoints_);
  return {std::move(features.positions), std::move(features.descriptors)};
}

}  // namespace shapeseek
#endif
