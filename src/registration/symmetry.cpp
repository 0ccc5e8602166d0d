#include <shapeseek/registration/symmetry.h>

#include <Eigen/Eigenvalues>

namespace shapeseek {
namespace {

constexpr float kFullTurn = 2 * M_PI;
constexpr int kHighestOrder = 100;
constexpr std::size_t kMostAxes = 32;  // An icosahedron has 31.

struct Axis {
  Eigen::Vector3f point;
  Eigen::Vector3f direction;

  Alignment turn(float angle) const {
    const Eigen::Matrix3f rotation = Eigen::AngleAxisf(angle, direction).toRotationMatrix();
    return {rotation, point - rotation * point};
  }
};

class SymmetrySearch {
 public:
  SymmetrySearch(const DenseModel& model, const Surfels& surface, float detail, float leeway)
      : detail_(detail),
        model_(model),
        surface_(surface),
        centre_(model.surfels().centre()),
        tolerance_(std::max(leeway * model.radius(), 4 * model.noise())) {}

  // A symmetry's axis goes through the centre and is a principal axis. Where moments are equal,
  // every direction between their axes is one.
  std::vector<Symmetry> run() {
    Eigen::Matrix3f moments = Eigen::Matrix3f::Zero();
    for (const Eigen::Vector3f& point : model_.surfels().points)
      moments += (point - centre_) * (point - centre_).transpose();
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> solver(moments);
    const Eigen::Matrix3f& axes = solver.eigenvectors();
    const auto are_equal = [&](int a, int b) {
      return solver.eigenvalues()[a] > (0.93F - 2 * detail_) * solver.eigenvalues()[b];
    };

    if (are_equal(0, 2)) {
      for (const Eigen::Vector3f& direction : sphereDirections(600)) {
        if (direction.z() > 0)
          tryAxis(direction, 5);
      }
    } else if (are_equal(0, 1) || are_equal(1, 2)) {
      const Eigen::Vector3f main = axes.col(are_equal(0, 1) ? 2 : 0);
      tryAxis(main, kHighestOrder);
      // The other half-turns follow from the first.
      const std::size_t enough = found_.empty() ? 2 : found_.size() + 1;
      for (float angle = 0; angle < M_PI && found_.size() < enough; angle += 0.04F)
        tryAxis(Eigen::AngleAxisf(angle, main) * axes.col(1), 2);
    } else {
      for (int i = 0; i < 3; ++i)
        tryAxis(axes.col(i), 2);
    }
    return found_;
  }

 private:
  bool keeps(const Alignment& motion, std::size_t points, float tolerance) const {
    const float allowed = 0.002F + (points < 100 ? 2.5F : 1) * detail_;  // Few points vary more.
    return model_.shareOff(motion.apply(surface_, points), tolerance) < allowed;
  }

  bool isSymmetry(const Alignment& motion) const {
    return keeps(motion, 32, tolerance_) &&
           keeps(motion, detail_ > 0 ? 256 : surface_.size(), tolerance_);
  }

  // The true axis near a rough one, if the model turns onto itself by this angle.
  std::optional<Axis> settle(Axis axis, float angle) const {
    if (!keeps(axis.turn(angle), 24, 3.5F * tolerance_))
      return std::nullopt;
    for (int step = 0; step < 3; ++step) {
      const Alignment motion =
          icp(surface_, model_.pairing(), axis.turn(angle), {{{96, 1, 3 * tolerance_}}});
      axis.direction = Eigen::AngleAxisf(motion.rotation).axis();
      const Eigen::Matrix3f along = axis.direction * axis.direction.transpose();
      const Eigen::Vector3f moved = motion * axis.point - axis.point;
      axis.point += (Eigen::Matrix3f::Identity() - motion.rotation + along).inverse() *
                    (moved - along * moved);
    }
    return isSymmetry(axis.turn(angle)) ? std::optional(axis) : std::nullopt;
  }

  bool isKnown(const Eigen::Vector3f& direction) const {
    return std::any_of(found_.begin(), found_.end(), [&](const Symmetry& known) {
      return std::abs(known.axis.cast<float>().dot(direction)) > 0.99F;
    });
  }

  // The order about an axis that has a symmetry of order `factor`.
  int orderOf(const Axis& axis, int factor) const {
    if (isSymmetry(axis.turn(1)) && isSymmetry(axis.turn(0.37F)) && isSymmetry(axis.turn(2.3F)))
      return 0;
    int order = factor;
    for (int finer = 2 * factor; finer <= kHighestOrder; finer += factor) {
      // A small turn passes on any round body, so a large multiple of it must too.
      const float angle = kFullTurn / static_cast<float>(finer);
      const int third = finer / 3 + 1;
      if (finer % order == 0 && isSymmetry(axis.turn(angle)) &&
          isSymmetry(axis.turn(angle * static_cast<float>(third))))
        order = finer;
    }
    return order;
  }

  void tryAxis(const Eigen::Vector3f& direction, int highest_order) {
    const bool is_ball = found_.size() > 1 && found_[0].order + found_[1].order == 0;
    if (is_ball || found_.size() == kMostAxes || isKnown(direction))
      return;
    // Every order has a prime factor. Its largest turn settles the axis best.
    for (const int prime : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47}) {
      if (prime > highest_order)
        return;
      const int steps = prime / 2;
      if (const auto axis = settle({centre_, direction}, kFullTurn * steps / prime)) {
        if (!isKnown(axis->direction))
          found_.push_back(
              {axis->point.cast<double>(), axis->direction.cast<double>(), orderOf(*axis, prime)});
        return;
      }
    }
  }

  float detail_;
  const DenseModel& model_;
  const Surfels& surface_;
  Eigen::Vector3f centre_;
  float tolerance_;
  std::vector<Symmetry> found_;
};

}  // namespace

std::vector<Symmetry> findSymmetries(const DenseModel& model, const Surfels& surface, float detail,
                                     float leeway) {
  return SymmetrySearch(model, surface, detail, leeway).run();
}

Alignment turnAbout(const Symmetry& symmetry, float angle) {
  return Axis{symmetry.point.cast<float>(), symmetry.axis.cast<float>()}.turn(angle);
}

std::vector<Alignment> allTurns(const std::vector<Symmetry>& symmetries) {
  const auto steps_of = [](const Symmetry& symmetry) {
    return symmetry.order > 0 ? symmetry.order : 60;
  };
  std::vector<Alignment> turns;
  for (std::size_t i = 0; i < std::min<std::size_t>(symmetries.size(), 3); ++i) {
    const Alignment first =
        i > 0 ? turnAbout(symmetries[i], kFullTurn / steps_of(symmetries[i])) : Alignment();
    for (int step = i > 0 ? 0 : 1; step < steps_of(symmetries[0]); ++step)
      turns.push_back(turnAbout(symmetries[0], kFullTurn * step / steps_of(symmetries[0])) * first);
  }
  return turns;
}

}  // namespace shapeseek
