#include "registration/principal_box.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <ranges>

namespace shapeseek {
namespace {

// The 48 symmetries of a cube. The first 8 only mirror the axes, and the next 8 also swap the last
// two.
const std::vector<Eigen::Matrix3f>& cubeSymmetries() {
  static const std::vector<Eigen::Matrix3f> symmetries = [] {
    std::vector<Eigen::Matrix3f> all;
    std::array order{0, 1, 2};
    do {
      for (unsigned signs = 0; signs < 8; ++signs) {
        Eigen::Matrix3f& matrix = all.emplace_back(Eigen::Matrix3f::Zero());
        for (int axis = 0; axis < 3; ++axis)
          matrix(axis, order[axis]) = (signs >> axis) % 2 == 0 ? 1 : -1;
      }
    } while (std::ranges::next_permutation(order).found);
    return all;
  }();
  return symmetries;
}

// A symmetry of the box, which may be a mirroring, as a map of the surface's own coordinates.
Alignment inPlace(const Eigen::Matrix3f& symmetry, const PrincipalBox& box) {
  const Eigen::Matrix3f linear = box.axes * symmetry * box.axes.transpose();
  return {linear, box.mean - linear * box.mean};
}

}  // namespace

PrincipalBox::PrincipalBox(const Surfels& surface) {
  const Surfels some = surface.first(1024);
  mean = some.centre();
  Eigen::Matrix3f moments = Eigen::Matrix3f::Zero();
  for (const Eigen::Vector3f& point : some.points)
    moments += (point - mean) * (point - mean).transpose();
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> solver;
  axes = solver.computeDirect(moments).eigenvectors();
  axes.col(0) = axes.col(1).cross(axes.col(2));
  for (const auto& [point, normal] : std::views::zip(some.points, some.normals)) {
    box.extend((axes.transpose() * (point - mean)).eval());
    facing += normal.dot(axes.col(0)) / static_cast<float>(some.size());
  }
}

std::vector<Alignment> boxAlignments(const PrincipalBox& scan, const PrincipalBox& model,
                                     float scale) {
  // Of a side of the model's box. Sensors eat edges, and an oblique view shows two sides.
  constexpr float kLeastShare = 0.75F;
  constexpr float kMostShare = 1.25F;
  const Eigen::Vector3f seen = scale * scan.box.sizes();
  std::vector<Alignment> poses;
  for (const Eigen::Matrix3f& turn : cubeSymmetries()) {
    const Eigen::Vector3f sides = turn.cwiseAbs().transpose() * model.box.sizes();
    const Eigen::Array2f shares = seen.tail<2>().array() / sides.tail<2>().array();
    if (turn.determinant() < 0 || !(shares > kLeastShare && shares < kMostShare).all())
      continue;
    const float to_side = std::copysign(std::max(sides[0] - seen[0], 0.F) / 2, scan.facing);
    Alignment& pose = poses.emplace_back(model.axes * turn * scan.axes.transpose(),
                                         Eigen::Vector3f::Zero(), scale);
    pose.translation = model.mean + model.axes * (model.box.center() + to_side * turn.col(0)) -
                       pose * (scan.mean + scan.axes * scan.box.center());
  }
  return poses;
}

std::vector<Alignment> flippedPoses(const Alignment& model_from_scan, const PrincipalBox& scan,
                                    const PrincipalBox& model) {
  const bool is_square = scan.box.sizes()[1] > 0.75F * scan.box.sizes()[2];
  std::vector<Alignment> poses;
  for (const Eigen::Matrix3f& of_scan : cubeSymmetries() | std::views::take(is_square ? 16 : 8)) {
    for (const Eigen::Matrix3f& of_model : cubeSymmetries() | std::views::take(8)) {
      if (of_scan.determinant() * of_model.determinant() > 0)
        poses.push_back(inPlace(of_model, model) * model_from_scan * inPlace(of_scan, scan));
    }
  }
  return poses;
}

}  // namespace shapeseek
