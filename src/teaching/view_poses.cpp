#include "teaching/view_poses.h"

#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/camera.h>
#include <shapeseek/geometry/sampling.h>

#include <algorithm>
#include <numbers>
#include <ranges>

namespace shapeseek {
namespace {

std::vector<Eigen::Matrix3f> turnsAboutZ(int steps, const Eigen::Matrix3f& first) {
  std::vector<Eigen::Matrix3f> turns;
  turns.reserve(steps);
  for (int step = 0; step < steps; ++step) {
    const float angle =
        2 * std::numbers::pi_v<float> * static_cast<float>(step) / static_cast<float>(steps);
    turns.emplace_back(first * Eigen::AngleAxisf(angle, Eigen::Vector3f::UnitZ()));
  }
  return turns;
}

// A grid of shifts. Each voter has one vote for a cell, or planes would decide.
class ShiftVotes {
 public:
  ShiftVotes(Eigen::Vector3f middle, float cell) : middle_(std::move(middle)), cell_(cell) {}

  void add(std::size_t voter, const Eigen::Vector3f& shift) {
    const Eigen::Array3f at = (shift - middle_).array() / cell_ + kSide / 2.F;
    if (!(at >= 0 && at < kSide).all())
      return;
    Cell& cell = cells_[at.cast<int>().matrix().dot(Eigen::Vector3i(1, kSide, kSide * kSide))];
    if (std::exchange(cell.last_voter, voter + 1) != voter + 1) {
      ++cell.votes;
      cell.sum += shift;
    }
  }

  std::pair<float, Eigen::Vector3f> winner() const {
    const Cell& best = std::ranges::max(cells_, {}, &Cell::votes);
    return {best.votes, best.sum / std::max(best.votes, 1.F)};
  }

 private:
  static constexpr int kSide = 15;

  struct Cell {
    std::size_t last_voter = 0;
    float votes = 0;
    Eigen::Vector3f sum = Eigen::Vector3f::Zero();
  };

  Eigen::Vector3f middle_;
  float cell_;
  std::vector<Cell> cells_{static_cast<std::size_t>(kSide) * kSide * kSide};
};

}  // namespace

std::vector<Eigen::Matrix3f> uprightTurns() { return turnsAboutZ(36, Eigen::Matrix3f::Identity()); }

std::vector<Eigen::Matrix3f> anyTurns() {
  std::vector<Eigen::Matrix3f> turns;
  for (const Eigen::Vector3f& up : sphereDirections(100))
    turns.append_range(
        turnsAboutZ(18, Eigen::Quaternionf::FromTwoVectors(Eigen::Vector3f::UnitZ(), up).matrix()));
  return turns;
}

std::vector<Alignment> overlappingPoses(const Surfels& moved, const Surfels& fixed,
                                        const std::vector<Eigen::Matrix3f>& turns,
                                        bool stays_upright, std::size_t count) {
  constexpr float kLeastCosine = 0.88F;
  constexpr float kLeastAngle = 0.3F;  // Poses that differ by less come to the same end.
  const Surfels targets = fixed.first(400);
  const float cell = 0.22F * std::max(targets.spread(), moved.first(100).spread());
  std::vector<Alignment> poses;
  std::vector<float> counts;
  for (const Eigen::Matrix3f& turn : turns) {
    const Surfels voters = Alignment{turn}.apply(moved, 100);
    Eigen::Vector3f middle = targets.centre() - voters.centre();
    middle.z() *= stays_upright ? 0 : 1;
    ShiftVotes votes(middle, cell);
    for (std::size_t i = 0; i < voters.size(); ++i) {
      for (std::size_t k = 0; k < targets.size(); ++k) {
        const Eigen::Vector3f shift = targets.points[k] - voters.points[i];
        if (voters.normals[i].dot(targets.normals[k]) > kLeastCosine &&
            (!stays_upright || std::abs(shift.z()) < cell / 2))
          votes.add(i, shift);
      }
    }
    const auto [most, shift] = votes.winner();
    poses.push_back({turn, shift});
    counts.push_back(most);
  }
  std::vector<Alignment> best;
  for (const Alignment& pose : select(poses, largest(counts, counts.size()))) {
    if (best.size() < count && std::ranges::none_of(best, [&](const Alignment& other) {
          return Eigen::AngleAxisf(other.rotation.transpose() * pose.rotation).angle() <
                 kLeastAngle;
        }))
      best.push_back(pose);
  }
  return best;
}

}  // namespace shapeseek
