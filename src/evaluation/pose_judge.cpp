#include <shapeseek/common/statistics.h>
#include <shapeseek/evaluation/pose_judge.h>
#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/geometry/surface.h>

#include <Eigen/Cholesky>

namespace shapeseek {
namespace {

constexpr std::size_t kJudgedSamples = 30'000;
constexpr std::size_t kJudgedPoints = 1000;
constexpr double kJudgedShare = 0.9;

// A model's surface as discs, in a frame in which its box is centred and its diameter is 1.
class JudgedSurface {
 public:
  explicit JudgedSurface(Shape model) : centre_(model.origin) {
    model.unit.reset();
    Random random(0);
    if (model.isMesh()) {
      MeshSample sample = sampleMesh(model, kJudgedSamples, random);
      points_ = std::move(sample.points);
      normals_ = std::move(sample.normals);
      spacing_ = std::sqrt(sample.area / kJudgedSamples);
    } else {
      Surface surface = makeSurface(model, {kJudgedSamples});
      points_ = std::move(surface.points);
      normals_ = std::move(surface.normals);
      spacing_ = surface.spacing;
      centre_ = surface.shape->origin;
    }
    for (const Eigen::Vector3f& point : points_)
      diameter_ = std::max(diameter_, 2 * point.norm());
    for (Eigen::Vector3f& point : points_)
      point /= diameter_;
    spacing_ /= diameter_;
    probes_ = random.subset(points_.size(), kJudgedPoints);
    tree_.emplace(points_);
  }

  Eigen::Affine3d scanFromFrame(const Pose& scan_from_model, double scale) const {
    return Eigen::Affine3d(scan_from_model.matrix()) * Eigen::Scaling(scale) *
           Eigen::Translation3d(centre_) * Eigen::Scaling(double{diameter_});
  }

  // How far from itself a motion takes most of the surface, at most.
  float gap(const Eigen::Affine3f& motion) const {
    std::vector<float> gaps;
    for (const std::size_t i : probes_) {
      const Eigen::Vector3f moved = motion * points_[i];
      const auto [j, squared_distance] = tree_->nearest(moved);
      gaps.push_back(std::max(std::sqrt(squared_distance) - spacing_,
                              std::abs(normals_[j].dot(moved - points_[j]))));
    }
    return quantile(gaps, kJudgedShare);
  }

  // The least rigid motion that lays the moved surface on itself: point-to-plane steps, damped so
  // that they leave alone a turn that the surface does not show.
  Eigen::Isometry3f correction(const Eigen::Affine3f& motion) const {
    constexpr int kSteps = 16;
    constexpr float kDamping = 1e-4F * kJudgedPoints;
    constexpr float kSameSide = 0.9F;  // The least cosine between normals that are paired.
    using Twist = Eigen::Matrix<float, 6, 1>;
    Eigen::Isometry3f total = Eigen::Isometry3f::Identity();
    for (int step = 0; step < kSteps; ++step) {
      Eigen::Matrix<float, 6, 6> normal_matrix = Twist::Constant(kDamping).asDiagonal();
      Twist right_side = Twist::Zero();
      const Eigen::Affine3f now = total * motion;
      for (const std::size_t i : probes_) {
        const Eigen::Vector3f moved = now * points_[i];
        const std::size_t j = tree_->nearest(moved).index;
        if (std::abs(normals_[j].dot((now.linear() * normals_[i]).normalized())) < kSameSide)
          continue;
        const Eigen::Vector3f& normal = normals_[j];
        const Eigen::Vector3f lever = moved.cross(normal);
        const Twist row(lever.x(), lever.y(), lever.z(), normal.x(), normal.y(), normal.z());
        normal_matrix += row * row.transpose();
        right_side += row * normal.dot(points_[j] - moved);
      }
      const Twist twist = normal_matrix.llt().solve(right_side);
      total = Eigen::Translation3f(twist.tail<3>()) *
              Eigen::AngleAxisf(twist.head<3>().norm(), twist.head<3>().normalized()) * total;
    }
    return total;
  }

 private:
  Eigen::Vector3d centre_;
  float diameter_ = 0;
  Points points_;
  Points normals_;
  float spacing_ = 0;
  std::vector<std::size_t> probes_;
  std::optional<KdTree> tree_;
};

}  // namespace

PoseJudge::PoseJudge(Collection::ConstPtr models) : models_(std::move(models)) {
  for (const ModelInfo& model : models_->models())
    positions_.emplace(model.name, positions_.size());
}

const ModelInfo* PoseJudge::find(const std::string& model) const {
  const auto found = positions_.find(model);
  return found != positions_.end() ? &models_->models()[found->second] : nullptr;
}

std::optional<PoseError> PoseJudge::errorIfRight(const Recognition& result,
                                                 const TrueObject& truth) const {
  if (result.model != truth.model || find(truth.model) == nullptr)
    return std::nullopt;
  if (!truth.scan_from_model)
    return PoseError();
  if (!result.scan_from_model)
    return std::nullopt;

  const JudgedSurface surface(models_->geometry(positions_.at(truth.model)));
  const Eigen::Affine3d truly =
      surface.scanFromFrame(*truth.scan_from_model, truth.scale.value_or(1));
  const Eigen::Affine3f motion =
      (truly.inverse() * surface.scanFromFrame(*result.scan_from_model, result.scale))
          .cast<float>();
  if (!(motion.translation().norm() < 2) ||
      std::max(surface.gap(motion), surface.gap(motion.inverse())) >= truth.tolerance)
    return std::nullopt;

  const Eigen::Isometry3f correction = surface.correction(motion);
  const Eigen::Vector3f shift = correction * motion.translation() - motion.translation();
  return PoseError{Eigen::AngleAxisf(correction.linear()).angle() * 180 / M_PI,
                   (truly.linear() * shift.cast<double>()).norm()};
}

}  // namespace shapeseek
