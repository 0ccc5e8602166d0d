#include "registration/pose_sweep.h"

#include <shapeseek/common/statistics.h>

#include <algorithm>
#include <numbers>
#include <ranges>

#include "registration/principal_box.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "registration/pose_sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {

// Adds to each frame's total the costs of the points, given in that frame, times `weight`.
void addCosts(const PoseSweep::Grid& grid, const PoseSweep::Frames& frames,
              std::span<const Eigen::Vector3f> points, int weight, int* totals) {
  constexpr hn::RebindToSigned<decltype(kFloats)> kIntegers;
  const Vector3 last = broadcast3((grid.size - 1).cast<float>());
  const auto cell = [](Floats at, Floats most)
                        HWY_ATTR { return hn::Floor(hn::Min(hn::Max(at, splat(0)), most)); };
  const Floats row = splat(static_cast<float>(grid.size.x()));
  const Floats rows = splat(static_cast<float>(grid.size.y()));
  const auto* costs = reinterpret_cast<const std::int32_t*>(grid.costs.data());
  for (std::size_t i = 0; i < frames.origins.x.size(); i += hn::Lanes(kFloats)) {
    const Vector3 origin = load3(frames.origins, i);
    const Vector3 across = load3(frames.axes[0], i);
    const Vector3 down = load3(frames.axes[1], i);
    const Vector3 normal = load3(frames.axes[2], i);
    auto sum = hn::Zero(kIntegers);
    for (const Eigen::Vector3f& point : points) {
      const Vector3 own = broadcast3(point);
      const Floats index = hn::MulAdd(
          hn::MulAdd(cell(addDot(own, {across.z, down.z, normal.z}, origin.z), last.z), rows,
                     cell(addDot(own, {across.y, down.y, normal.y}, origin.y), last.y)),
          row, cell(addDot(own, {across.x, down.x, normal.x}, origin.x), last.x));
      sum += hn::And(hn::GatherOffset(kIntegers, costs, hn::ConvertTo(kIntegers, index)),
                     hn::Set(kIntegers, 0xFF));
    }
    hn::StoreU(hn::LoadU(kIntegers, totals + i) + sum * hn::Set(kIntegers, weight), kIntegers,
               totals + i);
  }
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(addCosts);

namespace {

constexpr std::size_t kPlaces = 512;
constexpr std::size_t kTriedPlaces = 96;  // The time grows with this, and with the next.
constexpr std::size_t kTurns = 24;
constexpr int kSpinSide = 16;  // Bins of a spin image.
constexpr int kReach = 5;      // In cells: farther points all cost the same.

// The squared distance to the nearest marked cell, by one pass along each axis.
void spreadDistances(PoseSweep::Grid& grid) {
  for (const int step : {1, grid.size.x(), grid.size.x() * grid.size.y()}) {
    const std::vector<std::uint8_t> before = grid.costs;
    std::uint8_t* costs = grid.costs.data();
    for (int cells = 1; cells < kReach; ++cells) {
      const int shift = cells * step;
      for (int i = 0, end = grid.size.prod() - shift; i < end; ++i)
        costs[i] = std::min<std::uint8_t>(costs[i], before[i + shift] + cells * cells);
      for (int i = shift, end = grid.size.prod(); i < end; ++i)
        costs[i] = std::min<std::uint8_t>(costs[i], before[i - shift] + cells * cells);
    }
  }
}

const Alignment& turnOf(std::size_t step) {
  static const std::array<Alignment, kTurns> turns = [] {
    std::array<Alignment, kTurns> all;
    for (std::size_t i = 0; i < kTurns; ++i) {
      all[i].rotation =
          Eigen::AngleAxisf(2 * std::numbers::pi_v<float> * static_cast<float>(i) / kTurns,
                            Eigen::Vector3f::UnitZ())
              .matrix();
    }
    return all;
  }();
  return turns[step];
}

}  // namespace

PoseSweep::Frames::Frames(std::size_t count) : origins(count, 0), axes{origins, origins, origins} {}

void PoseSweep::Frames::set(std::size_t i, const Alignment& grid_from_frame) {
  origins.set(i, grid_from_frame.translation);
  for (int axis = 0; axis < 3; ++axis)
    axes[axis].set(i, grid_from_frame.scale * grid_from_frame.rotation.col(axis));
}

PoseSweep::PoseSweep(const Surfels& model) {
  const PrincipalBox box(model);
  const float cell =
      std::max(0.5F * std::sqrt(model.area / kPlaces), box.box.diagonal().norm() / 64);
  grid_.size = (box.box.sizes().array() / cell).cast<int>() + 2 * kReach + 2;
  grid_from_model_ = {box.axes.transpose(), Eigen::Vector3f::Zero(), 1 / cell};
  grid_from_model_.translation =
      Eigen::Vector3f::Constant(kReach + 0.5F) - box.box.min() / cell - grid_from_model_ * box.mean;

  grid_.costs.assign(grid_.size.prod() + sizeof(std::int32_t), kReach * kReach);
  for (const Eigen::Vector3f& point : model.points) {
    const Eigen::Array3i at =
        (grid_from_model_ * point).array().cast<int>().max(0).min(grid_.size - 1);
    grid_.costs[(at.z() * grid_.size.y() + at.y()) * grid_.size.x() + at.x()] = 0;
  }
  spreadDistances(grid_);
  std::array<std::uint8_t, kReach * kReach + 1> losses{};
  for (std::size_t squared = 0; squared < losses.size(); ++squared)
    losses[squared] = 255 * squared / (squared + 5);
  for (std::uint8_t& cost : grid_.costs)
    cost = losses[cost];

  for (std::size_t i = 0; i < kPlaces; ++i) {
    // A turn of its own for each place makes the steps finer wherever places are alike.
    const Eigen::Vector3f normal = model.normals[i % model.size()];
    const Eigen::Vector3f across =
        Eigen::AngleAxisf(static_cast<float>(i), normal) * normal.unitOrthogonal();
    Alignment model_from_frame{{}, model.points[i % model.size()]};
    model_from_frame.rotation << across, normal.cross(across), normal;
    places_.push_back(grid_from_model_ * model_from_frame);
  }
  spin_bin_ = 0.85F * box.box.sizes().maxCoeff() / kSpinSide;
  tabulateSpins(model);
}

std::size_t PoseSweep::spinBinOf(const Eigen::Vector3f& in_frame) const {
  const auto bin = [](float at) { return static_cast<int>(std::clamp(at, 0.F, kSpinSide - 1.F)); };
  // A surface mostly falls away from its tangent plane.
  return bin(in_frame.head<2>().norm() / spin_bin_) * kSpinSide +
         bin(1.5F * in_frame.z() / spin_bin_ + 10.5F);
}

void PoseSweep::tabulateSpins(const Surfels& model) {
  constexpr std::uint8_t kStep = 2;  // The cost of being one bin off, up to the next.
  constexpr std::uint8_t kMost = 7;
  constexpr std::size_t kBins = std::size_t{kSpinSide} * kSpinSide;
  const Surfels some = model.first(384);
  spin_costs_.assign(kBins * kPlaces, kMost);
  for (std::size_t place = 0; place < kPlaces; ++place) {
    const Eigen::Vector3f& origin = model.points[place % model.size()];
    const Eigen::Vector3f& normal = model.normals[place % model.size()];
    for (const auto& [point, own] : std::views::zip(some.points, some.normals)) {
      if (own.dot(normal) < -0.3F)
        continue;  // No view shows both.
      const float height = normal.dot(point - origin);
      const float across = std::sqrt(std::abs((point - origin).squaredNorm() - height * height));
      spin_costs_[spinBinOf({across, 0, height}) * kPlaces + place] = 0;
    }
  }
  const auto spread = [&](std::size_t to, std::size_t from) {
    std::uint8_t* costs = &spin_costs_[to * kPlaces];
    const std::uint8_t* beside = &spin_costs_[from * kPlaces];
    for (std::size_t place = 0; place < kPlaces; ++place)
      costs[place] = std::min<std::uint8_t>(costs[place], beside[place] + kStep);
  };
  for (std::size_t pass = 0; pass < 2 * kBins; ++pass) {
    const bool is_forward = pass < kBins;
    const std::size_t bin = is_forward ? pass : 2 * kBins - 1 - pass;
    if (pass % kSpinSide > 0)
      spread(bin, is_forward ? bin - 1 : bin + 1);
    if (pass % kBins >= kSpinSide)
      spread(bin, is_forward ? bin - kSpinSide : bin + kSpinSide);
  }
}

// Of those that are about as likely, the first are spread evenly.
std::vector<std::size_t> PoseSweep::likelyPlaces(const SweepProbes& probes) const {
  constexpr float kMostMeanCost = 0.8F;
  std::array<std::uint8_t, kPlaces> totals{};
  const std::size_t count = std::min(probes.on.size(), 32UZ);
  for (const Eigen::Vector3f& point : probes.on | std::views::take(count)) {
    const std::uint8_t* costs = &spin_costs_[spinBinOf(point) * kPlaces];
    for (std::size_t place = 0; place < kPlaces; ++place)
      totals[place] += costs[place];
  }
  std::vector<std::uint32_t> keys;
  keys.reserve(kPlaces);
  for (std::uint32_t place = 0; place < kPlaces; ++place) {
    if (totals[place] <= kMostMeanCost * static_cast<float>(count))
      keys.push_back((64 * totals[place] + place) * kPlaces + place);
  }
  const auto end = keys.begin() + std::min<std::ptrdiff_t>(std::ssize(keys), kTriedPlaces);
  std::ranges::nth_element(keys, end);
  std::vector<std::size_t> places;
  for (const std::uint32_t key : std::span(keys.begin(), end))
    places.push_back(key % kPlaces);
  return places;
}

std::vector<Alignment> PoseSweep::bestPoses(const SweepProbes& probes, std::size_t count) const {
  constexpr std::size_t kFirstOn = 6;  // So many probes try every pose.
  constexpr std::size_t kFirstOff = 3;
  constexpr std::size_t kSurvivors = 64;  // About so many poses meet all probes.
  const auto add_costs = HWY_DYNAMIC_DISPATCH(addCosts);

  const std::vector<std::size_t> places = likelyPlaces(probes);
  if (places.empty())
    return {};
  Frames frames(places.size());
  const std::size_t row = frames.origins.x.size();
  for (std::size_t i = 0; i < places.size(); ++i)
    frames.set(i, places_[places[i]]);
  std::vector<int> totals(kTurns * row);
  Points turned;
  for (std::size_t turn = 0; turn < kTurns; ++turn) {
    for (const auto& [points, first, weight] :
         {std::tuple(&probes.on, kFirstOn, 2), {&probes.off, kFirstOff, -1}}) {
      turned.clear();
      for (const Eigen::Vector3f& point : *points | std::views::take(first))
        turned.push_back(turnOf(turn) * point);
      add_costs(grid_, frames, turned, weight, &totals[turn * row]);
    }
  }
  const int most = quantile(totals | std::views::stride(7) | std::ranges::to<std::vector>(),
                            static_cast<double>(kSurvivors) / static_cast<double>(totals.size()));
  std::vector<Alignment> poses;
  poses.reserve(2 * kSurvivors);
  for (std::size_t i = 0; i < totals.size() && poses.size() < 2 * kSurvivors; ++i) {
    if (totals[i] <= most && i % row < places.size())
      poses.push_back(places_[places[i % row]] * turnOf(i / row));
  }

  Frames survivors(poses.size());
  for (std::size_t i = 0; i < poses.size(); ++i)
    survivors.set(i, poses[i]);
  std::vector<int> merits(survivors.origins.x.size());
  add_costs(grid_, survivors, probes.on, -1, merits.data());
  add_costs(grid_, survivors, probes.off, 1, merits.data());
  merits.resize(poses.size());

  std::vector<Alignment> best;
  for (const std::size_t i : largest(merits, 4 * count)) {
    const auto is_near = [&](const Alignment& other) {
      return (other.translation - poses[i].translation).norm() < kReach &&
             (other.rotation - poses[i].rotation).norm() < 0.6F;
    };
    if (best.size() < count && std::ranges::none_of(best, is_near))
      best.push_back(poses[i]);
  }
  for (Alignment& pose : best) {
    pose = grid_from_model_.inverse() * pose * probes.frame_from_scan;
    pose.scale = 1;
  }
  return best;
}

}  // namespace shapeseek
#endif
