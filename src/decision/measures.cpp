#include "decision/measures.h"

#include <Eigen/Eigenvalues>

namespace shapeseek {

std::array<float, 2> lesserMoments(const Points& vectors, const Eigen::Vector3f& centre) {
  Eigen::Matrix3f moments = Eigen::Matrix3f::Zero();
  for (const Eigen::Vector3f& vector : vectors)
    moments += (vector - centre) * (vector - centre).transpose();
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> solver;
  solver.computeDirect(moments / (moments.trace() + 1e-30F), Eigen::EigenvaluesOnly);
  return {std::max(solver.eigenvalues()[0], 0.F), std::max(solver.eigenvalues()[1], 0.F)};
}

// A systematic error moves the pose several times as far as it leaves the surfaces apart.
float leewayOf(float tolerance, float smooth, float size) {
  constexpr float kMostLeeway = 0.22F;  // In sizes.
  return std::max(1.5F * tolerance, std::min(9.F * smooth, kMostLeeway) * size);
}

}  // namespace shapeseek
