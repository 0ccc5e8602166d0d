#include <shapeseek/registration/correspondences.h>

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "registration/correspondences.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {

// The two parts of a vector of pairs' distances.
struct Gaps {
  Vector3 normal{}, outward{};
  Floats height, overhang;

  HWY_INLINE Gaps(const Correspondences::Columns& pairs, std::size_t i)
      : normal(load3(pairs.normals, i)) {
    const Vector3 offset = load3(pairs.offsets, i);
    height = dot(offset, normal);
    const Vector3 along = offset - normal * height;
    const Floats aside = hn::Sqrt(dot(along, along));
    outward = along * (splat(1) / hn::Max(aside, splat(pairs.disc_radius)));
    overhang = hn::Max(aside - splat(pairs.disc_radius), splat(0));
  }

  HWY_INLINE Floats squared() const { return hn::MulAdd(height, height, overhang * overhang); }

  HWY_INLINE Floats weight(float tolerance) const {
    const Floats root =
        splat(1) / hn::MulAdd(squared(), splat(1 / (tolerance * tolerance)), splat(1));
    return root * root;
  }
};

void pairDistances(const Correspondences::Columns& pairs, float* heights, float* distances) {
  for (std::size_t i = 0; i < pairs.points.x.size(); i += hn::Lanes(kFloats)) {
    const Gaps gaps(pairs, i);
    hn::StoreU(gaps.height, kFloats, heights + i);
    hn::StoreU(hn::Sqrt(gaps.squared()), kFloats, distances + i);
  }
}

float sumAgreement(const Correspondences::Columns& pairs, float tolerance) {
  constexpr float kNormalShare = 0.5F;  // Normals of thin parts are noise, so they never veto.
  Floats sum = splat(0);
  for (std::size_t i = 0; i < pairs.points.x.size(); i += hn::Lanes(kFloats)) {
    const Gaps gaps(pairs, i);
    const Floats cosine = hn::Min(hn::Abs(dot(gaps.normal, load3(pairs.facings, i))), splat(0.9F));
    sum = hn::MulAdd(gaps.weight(tolerance),
                     hn::MulAdd(cosine, splat(kNormalShare / 0.9F), splat(1 - kNormalShare)), sum);
  }
  return sumOf(sum);
}

// The upper triangle of sum w [J r]^T [J r], where J is the derivative of the residual r by a turn
// about `centre`, a shift and a growth. Lengths are in units of `size`.
void sumNormalEquations(const Correspondences::Columns& pairs, float tolerance,
                        const Eigen::Vector3f& centre, float size, float* totals) {
  constexpr int kTerms = 8;
  Floats sums[kTerms * (kTerms + 1) / 2];
  std::fill(std::begin(sums), std::end(sums), splat(0));
  for (std::size_t i = 0; i < pairs.points.x.size(); i += hn::Lanes(kFloats)) {
    const Gaps gaps(pairs, i);
    const Vector3 arm = (load3(pairs.points, i) - broadcast3(centre)) * splat(1 / size);
    for (const bool is_height : {true, false}) {
      const Vector3& direction = is_height ? gaps.normal : gaps.outward;
      const Floats residual = (is_height ? gaps.height : gaps.overhang) * splat(1 / size);
      const Floats weight =
          is_height ? gaps.weight(tolerance)
                    : hn::IfThenElseZero(gaps.overhang > splat(0), gaps.weight(tolerance));
      const Vector3 turn = cross(arm, direction);
      // Residuals count in the scan's own lengths, so that shrinking the scan gains nothing.
      const Floats terms[kTerms] = {turn.x,
                                    turn.y,
                                    turn.z,
                                    direction.x,
                                    direction.y,
                                    direction.z,
                                    dot(arm, direction) - residual,
                                    residual};
      for (int a = 0, k = 0; a < kTerms; ++a) {
        for (int b = a; b < kTerms; ++b, ++k)
          sums[k] = hn::MulAdd(weight * terms[a], terms[b], sums[k]);
      }
    }
  }
  for (const Floats& sum : sums)
    *totals++ = sumOf(sum);
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(pairDistances);
HWY_EXPORT(sumAgreement);
HWY_EXPORT(sumNormalEquations);

Correspondences::Correspondences(Surfels scan, const Surfels& model,
                                 const std::vector<std::uint32_t>& nearest, float disc_radius)
    : scan_(std::move(scan)),
      points_(scan_.points, scan_.size(), 0),
      facings_(scan_.normals, scan_.size(), 0),
      offsets_(scan_.size(), 1e6F * disc_radius),
      normals_(scan_.size(), 0),
      disc_radius_(disc_radius) {
  for (std::size_t i = 0; i < scan_.size(); ++i) {
    if (nearest[i] < model.size()) {
      offsets_.set(i, scan_.points[i] - model.points[nearest[i]]);
      normals_.set(i, model.normals[nearest[i]]);
    }
  }
}

std::vector<float> Correspondences::heights() const {
  std::vector<float> heights(points_.x.size());
  std::vector<float> unused(heights.size());
  HWY_DYNAMIC_DISPATCH(pairDistances)(columns(), heights.data(), unused.data());
  heights.resize(scan_.size());
  return heights;
}

std::vector<float> Correspondences::distances() const {
  std::vector<float> distances(points_.x.size());
  std::vector<float> unused(distances.size());
  HWY_DYNAMIC_DISPATCH(pairDistances)(columns(), unused.data(), distances.data());
  distances.resize(scan_.size());
  return distances;
}

float Correspondences::agreement(float tolerance) const {
  return HWY_DYNAMIC_DISPATCH(sumAgreement)(columns(), tolerance) /
         static_cast<float>(scan_.size());
}

// The normal equations of a turn about the centre, a shift and a growth, in units of the size.
struct Correspondences::Equations {
  Eigen::Vector3f centre;
  float size;
  Eigen::Matrix<float, 8, 8> products;

  float weight() const { return products.block<3, 3>(3, 3).trace(); }

  Alignment motion(const Eigen::Vector<float, 7>& change) const {
    Alignment result;
    result.rotation =
        Eigen::Quaternionf(2, change[0], change[1], change[2]).normalized().toRotationMatrix();
    result.scale = 1 + std::clamp(change[6], -0.1F, 0.1F);
    // Cayley's map, which keeps a turn about any axis on that axis however large it is.
    const Eigen::Vector3f shift = size * change.segment<3>(3);
    result.translation = centre + (shift + result.rotation * shift) / 2 - result * centre;
    return result;
  }
};

Correspondences::Equations Correspondences::equations(float tolerance,
                                                      const Correspondences* more) const {
  Equations equations{scan_.centre(), scan_.spread() + tolerance,
                      Eigen::Matrix<float, 8, 8>::Zero()};
  for (const Correspondences* pairs : {this, more}) {
    if (pairs == nullptr)
      continue;
    std::array<float, 36> sums{};
    HWY_DYNAMIC_DISPATCH(sumNormalEquations)
    (pairs->columns(), tolerance, equations.centre, equations.size, sums.data());
    for (int a = 0, k = 0; a < 8; ++a) {
      for (int b = a; b < 8; ++b, ++k)
        equations.products(b, a) = equations.products(a, b) += sums[k];
    }
  }
  return equations;
}

Alignment Correspondences::step(float tolerance, bool free_scale,
                                const Correspondences* more) const {
  Equations system = equations(tolerance, more);
  Eigen::Matrix<float, 8, 8>& products = system.products;
  products.diagonal().array() += 2e-3F * system.weight() + 1e-6F;  // Levenberg's damping.
  if (!free_scale)
    products.row(6) = products.col(6) = Eigen::Vector<float, 8>::Unit(6);
  const Eigen::Vector<float, 7> change =
      products.topLeftCorner<7, 7>().llt().solve(-products.col(7).head<7>());
  return change.allFinite() ? system.motion(change) : Alignment();
}

std::vector<Alignment> Correspondences::looseMotions(float tolerance, float stiffness,
                                                     float distance) const {
  const Equations system = equations(tolerance, nullptr);
  const Eigen::SelfAdjointEigenSolver<Eigen::Matrix<float, 6, 6>> solver(
      system.products.topLeftCorner<6, 6>());
  std::vector<Alignment> motions;
  for (int i = 0; i < 6 && solver.eigenvalues()[i] < stiffness * system.weight(); ++i) {
    Eigen::Vector<float, 7> change;
    change << solver.eigenvectors().col(i) * distance / system.size, 0;
    motions.push_back(system.motion(change));
    motions.push_back(system.motion(-change));
  }
  return motions;
}

}  // namespace shapeseek
#endif
