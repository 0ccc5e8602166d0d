#include "decision/color_meter.h"

#include <shapeseek/geometry/sampling.h>

#include <Eigen/QR>

#include <algorithm>
#include <ranges>

#include "decision/inputs.h"
#include "registration/model_view.h"

namespace shapeseek {
namespace {

constexpr std::size_t kFewestPatches = 12;

// The correlation of two sets of tones about their means, and the deviation of each.
void addLikeness(const Eigen::MatrixXf& seen, const Eigen::MatrixXf& own, Inputs& inputs) {
  constexpr float kFaint = 0.015F;  // A deviation that a plain surface has too.
  const Eigen::MatrixXf one = seen.rowwise() - seen.colwise().mean();
  const Eigen::MatrixXf other = own.rowwise() - own.colwise().mean();
  const auto count = static_cast<float>(seen.rows());
  const float first = std::sqrt(one.squaredNorm() / count + kFaint * kFaint);
  const float second = std::sqrt(other.squaredNorm() / count + kFaint * kFaint);
  inputs.add(std::atanh(0.97F * one.cwiseProduct(other).sum() / (count * first * second)));
  inputs.addLog(first, 0);
  inputs.addLog(second, 0);
}

}  // namespace

ColorMeter::ColorMeter(const Shape& colored, const Assessment& placed, const DenseModel& model)
    : model_(model.shape()) {
  constexpr std::size_t kTried = 2400;
  constexpr float kPatch =
      0.14F;  // In gauges. Smaller ones see finer print, and need a truer pose.
  constexpr float kNeighbourhood = 2.8F;  // In patches.
  const Alignment& pose = placed.hypothesis.model_from_scan;
  const Eigen::Vector3f centre = pose.inverse().translation;
  const float reach = model.radius() / pose.scale + placed.tolerance;
  std::vector<std::uint32_t> near;
  for (std::uint32_t i = 0; i < colored.points.size(); ++i) {
    if ((colored.points[i] - centre).squaredNorm() < reach * reach)
      near.push_back(i);
  }
  near = select(near, spreadIndices(near.size(), kTried));
  const Surfels moved = pose.apply(
      {select(colored.points, near), Points(near.size(), Eigen::Vector3f::Zero())}, kTried);
  std::vector<Color> colors;
  for (const auto [i, point, distance] :
       std::views::zip(near, moved.points, model.pair(moved).distances())) {
    if (distance < pose.scale * placed.tolerance && colored.colors[i] != Paint::kNone) {
      points_.push_back(point);
      colors.push_back(colored.colors[i]);
    }
  }
  const SurfelList& surface = *placed.hypothesis.surface;
  const float patch = kPatch * gaugeOf(surface.surfels());
  const Points middles = select(points_, spreadSubset(points_, patch));
  patches_ = middles.size();
  if (!hasColor())
    return;
  patch_of_point_ = PointGrid(middles, 1.1F * patch).nearest(points_);

  Eigen::MatrixXf terms(patches_, 4);
  for (const auto [i, surfel] : std::views::enumerate(
           surface.nearest({middles, Points(patches_, Eigen::Vector3f::Zero())}, 1024, 0)))
    terms.row(i) = surface.surfels().normals[surfel].homogeneous();
  shadings_ = terms.householderQr().householderQ() * Eigen::MatrixXf::Identity(terms.rows(), 4);
  const PointGrid grid(middles, kNeighbourhood * patch);
  for (const Eigen::Vector3f& middle : middles)
    grid.within(middle, neighbours_.emplace_back());
  seen_ = tonesOf(colors);
  seen_detail_ = detailOf(seen_);
}

bool ColorMeter::hasColor() const { return patches_ >= kFewestPatches; }

ColorMeter::Tones ColorMeter::tonesOf(const std::vector<Color>& colors) const {
  constexpr float kDark = 14;  // Of 255. The hue of what is darker is noise.
  std::vector<Eigen::Array4f> sums(patches_, Eigen::Array4f(0.1F, 0.1F, 0.1F, 1e-3F));
  for (const auto [color, patch] : std::views::zip(colors, patch_of_point_)) {
    if (color != Paint::kNone)
      sums[patch] += valuesOf(color).matrix().homogeneous().array();
  }
  Tones tones(patches_, 3);
  for (const auto& [i, sum] : std::views::enumerate(sums)) {
    const Eigen::Array4f logs = (sum / sum.w() + kDark).log();
    tones.row(i) << logs.head<3>().mean(), logs.x() - logs.y(), logs.z() - logs.y();
  }
  tones.col(0) -= shadings_ * (shadings_.transpose() * tones.col(0));
  return tones;
}

// Against the neighbours, and compressed, so that a highlight does not outweigh a whole print.
ColorMeter::Tones ColorMeter::detailOf(const Tones& tones) const {
  constexpr float kStrong = 0.15F;
  Tones detail = tones;
  for (const auto& [i, near] : std::views::enumerate(neighbours_)) {
    Eigen::RowVector3f sum = Eigen::RowVector3f::Zero();
    for (const std::uint32_t other : near)
      sum += tones.row(other);
    detail.row(i) -= sum / static_cast<float>(near.size());
  }
  return detail.array() * (1 + detail.array().abs() / kStrong).rsqrt();
}

Matrix ColorMeter::inputsOf(const Paint& paint, const Alignment& turn) const {
  const double per_unit = 1 / model_.unit.value_or(1);
  std::vector<Color> colors(points_.size());
  std::ranges::transform(points_, colors.begin(), [&](const Eigen::Vector3f& point) {
    return paint.at(model_.origin + (turn * point).cast<double>() * per_unit);
  });
  const Tones own = tonesOf(colors);
  Inputs inputs;
  inputs.addLog(static_cast<double>(patches_), 0);
  const Tones detail = detailOf(own);
  addLikeness(seen_detail_.leftCols(1), detail.leftCols(1), inputs);
  addLikeness(seen_detail_.rightCols(2), detail.rightCols(2), inputs);
  addLikeness(seen_.leftCols(1), own.leftCols(1), inputs);
  addLikeness(seen_.rightCols(2), own.rightCols(2), inputs);
  const Eigen::Vector2f seen_hue = seen_.rightCols<2>().colwise().mean();
  const Eigen::Vector2f own_hue = own.rightCols<2>().colwise().mean();
  for (const float length : {seen_hue.norm(), own_hue.norm(), (seen_hue - own_hue).norm()})
    inputs.addLog(length, 0.1);
  return inputs.row();
}

void weighByColor(const std::vector<Assessment*>& rivals) {
  constexpr float kMostOdds = 4.5F;  // No colour makes up for a shape that does not fit.
  // Rivals share the light and the camera's errors, so the difference of their odds says more than
  // either. That holds from the odds on that an arbitrary colour may have by chance.
  constexpr float kChance = 1;
  constexpr float kContrast = 3;
  const auto merit = [](const Assessment* one) {
    return std::max(one->color_odds, 0.F) + kContrast * std::max(one->color_odds - kChance, 0.F);
  };
  float most = 0;
  for (const Assessment* one : rivals)
    most = std::max(most, merit(one));
  if (most == 0)
    return;
  float unknown = 1;
  float known = 0;
  float shares = std::numeric_limits<float>::min();
  for (Assessment* one : rivals) {
    unknown -= one->probability;
    known += one->probability * std::exp(std::clamp(one->color_odds, 0.F, kMostOdds));
    shares += one->probability *= std::exp(std::max(merit(one) - most, -kMostOdds));
  }
  for (Assessment* one : rivals)
    one->probability *= known / (known + std::max(unknown, 0.F)) / shares;
}

}  // namespace shapeseek
