#include "decision/strain.h"

#include <shapeseek/common/kernels.h>

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace shapeseek {
namespace {

// The terms of a pair's height: a shift, a turn, a growth, five changes of shape, and the height.
constexpr int kRigid = 6;
constexpr int kLinear = 12;
using Products = Eigen::Matrix<float, kLinear + 1, kLinear + 1>;
using Change = Eigen::Vector<float, kLinear>;

Products meanProducts(const Correspondences& pairs, float size, float tolerance) {
  constexpr std::size_t kPairs = 512;
  const Surfels scan = pairs.scan().first(kPairs);
  const Eigen::Vector3f centre = scan.centre();
  Matrix terms(scan.size(), kLinear + 1);
  float count = 0;
  for (std::size_t i = 0; i < scan.size(); ++i) {
    const Eigen::Vector3f n = pairs.normal(i);
    if (!pairs.isPaired(i) || pairs.offset(i).norm() > tolerance)
      continue;
    const Eigen::Vector3f x = (scan.points[i] - centre) / size;
    const Eigen::Vector3f turn = x.cross(n);
    const Eigen::Vector3f along = n.cwiseProduct(x);
    terms.eigen().row(static_cast<Eigen::Index>(i)) << n.x(), n.y(), n.z(), turn.x(), turn.y(),
        turn.z(), along.sum(), along.x() - along.y(),
        (along.sum() - 3 * along.z()) / std::sqrt(3.F), n.x() * x.y() + n.y() * x.x(),
        n.x() * x.z() + n.z() * x.x(), n.y() * x.z() + n.z() * x.y(), pairs.offset(i).dot(n) / size;
    ++count;
  }
  return multiply(terms.transposed(), terms).eigen() / std::max(count, 1.F);
}

// The least-squares change in the first `free` terms, and the share of the residual that it
// removes. What the surface does not constrain stays zero.
std::pair<Change, float> bestChange(const Products& products, int free) {
  constexpr float kRidge = 2e-3F;
  Eigen::Matrix<float, kLinear, kLinear> system = products.topLeftCorner<kLinear, kLinear>();
  system.diagonal().array() += kRidge;
  system.diagonal().tail(kLinear - free).array() += 1e6F;
  const Change heights = products.col(kLinear).head<kLinear>();
  const Change change = system.llt().solve(heights);
  return {change, change.dot(heights) / (products(kLinear, kLinear) + 1e-6F)};
}

}  // namespace

StrainMeasures measureStrain(const Correspondences& pairs, float size, float tolerance) {
  const Products products = meanProducts(pairs, size, tolerance);
  const float rigid_gain = bestChange(products, kRigid).second;
  const auto [c, stretch_gain] = bestChange(products, kLinear);

  const float flattening = c[8] / std::sqrt(3.F);
  Eigen::Matrix3f strain;
  strain << c[6] + c[7] + flattening, c[9], c[10],  //
      c[9], c[6] - c[7] + flattening, c[11],        //
      c[10], c[11], c[6] - 2 * flattening;
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> stretches;
  stretches.computeDirect(strain, Eigen::EigenvaluesOnly);
  const Eigen::SelfAdjointEigenSolver<Eigen::Matrix<float, kRigid, kRigid>> motions(
      products.topLeftCorner<kRigid, kRigid>(), Eigen::EigenvaluesOnly);
  const Eigen::Vector3f firmness = motions.eigenvalues().head<3>().cwiseMax(0);
  return {.stretch = stretches.eigenvalues().cwiseAbs().maxCoeff(),
          .stretch_gain = stretch_gain - rigid_gain,
          .firmness = {firmness[0], firmness[1], firmness[2]}};
}

}  // namespace shapeseek
