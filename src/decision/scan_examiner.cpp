#include <shapeseek/common/statistics.h>
#include <shapeseek/decision/scan_examiner.h>
#include <shapeseek/registration/symmetry.h>

namespace shapeseek {
namespace {

// A point is explained within this many deviations of the noise.
constexpr float kDeviations = 3.5F;
constexpr float kWear = 0.025F;  // In spreads: shallower patches are taken for wear.

// The deviation of the points that are within `limit`, from their median distance. Foreign points
// farther away may be any number.
float deviationWithin(std::vector<float> distances, float limit) {
  const auto is_beyond = [&](float distance) { return distance > limit; };
  distances.erase(std::remove_if(distances.begin(), distances.end(), is_beyond), distances.end());
  return distances.empty() ? limit : 1.48F * quantile(std::move(distances), 0.5);
}

// Noise and flying pixels leave single points off the model. Another shape leaves whole patches,
// where at least `one_in` so many neighbours are off too.
std::vector<std::uint32_t> patchesOf(const Points& points, const PointGrid& grid,
                                     const std::vector<float>& distances, float depth,
                                     std::size_t one_in) {
  const auto is_off = [&](std::size_t i) { return distances[i] > depth; };
  std::vector<std::uint32_t> patches;
  std::vector<std::uint32_t> neighbours;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (!is_off(i))
      continue;
    grid.within(points[i], neighbours);
    const std::size_t off = std::count_if(neighbours.begin(), neighbours.end(), is_off);
    if (off >= 4 && one_in * off >= neighbours.size())
      patches.push_back(i);
  }
  return patches;
}

}  // namespace

ScanNoise ScanNoise::estimate(float scatter, float spread, float range) {
  // Local planes follow part of the noise. Even a perfect scan differs by tessellation and wear.
  constexpr float kPerScatter = 1.4F;
  constexpr float kLeastPerSpread = 0.003F;
  constexpr float kWornPerSpread = 0.008F;
  // Depth cameras bend surfaces by this much of their range. Finer sensors show less scatter too.
  constexpr float kPerRange = 0.0014F;
  constexpr float kBentPerSpread = 0.022F;  // The same from a usual range.
  const float least = std::max(kPerScatter * scatter, kLeastPerSpread * spread);
  const auto with_bends = [&](float bends) {
    return std::max(
        {1.2F * least, kWornPerSpread * spread, std::min(bends, 4 * kPerScatter * scatter)});
  };
  const float usual = with_bends(kPerRange * range);
  return {least, usual, range > 0 ? usual : with_bends(kBentPerSpread * spread)};
}

ScanExaminer::ScanExaminer(Surfels scan, ScanNoise noise, const RangeView* view)
    : scan_(std::move(scan)),
      noise_(noise),
      view_(view),
      spread_(scan_.spread()),
      grid_(scan_.points, 2.2F * scan_.spacing()) {}

Alignment ScanExaminer::align(Alignment model_from_scan, const DenseModel& model,
                              bool free_scale) const {
  const float noise = noise_.least * model_from_scan.scale;
  float width = std::max(4 * noise, 0.04F * spread_ * model_from_scan.scale);
  for (const std::size_t points : {256, 768, 2048}) {
    for (int step = 0; step < (points < 2048 ? 5 : 1); ++step) {
      const Contacts contacts = model.touch(model_from_scan.apply(scan_, points));
      width = std::clamp(4 * deviationWithin(contacts.distances(), 2 * width), 4 * noise,
                         std::max(width, 4 * noise));
      const Alignment motion = contacts.step(width, free_scale);
      model_from_scan = motion * model_from_scan;
      const Surfels few = contacts.scan().first(8);
      if (std::all_of(few.points.begin(), few.points.end(), [&](const Eigen::Vector3f& point) {
            return (motion * point - point).norm() < 0.05F * width;
          }))
        break;
    }
  }
  return model_from_scan;
}

Finding ScanExaminer::examine(Hypothesis hypothesis, const DenseModel& model,
                              bool free_scale) const {
  hypothesis.model_from_scan = align(hypothesis.model_from_scan, model, free_scale);
  return weigh(std::move(hypothesis), model);
}

std::vector<Hypothesis> ScanExaminer::alternatives(
    const Finding& finding, const DenseModel& model,
    const std::vector<Symmetry>& near_symmetries) const {
  constexpr float kLoose = 0.004F;  // Stiffer contacts push any slide back.
  constexpr float kSlide = 0.2F;    // In spreads: a pose that far off is a wrong one.
  constexpr float kPull = 0.12F;    // In spreads: how far off a face may be and still pull.
  constexpr double kAllButSmallFaces = 0.97;
  const Alignment& pose = finding.hypothesis.model_from_scan;
  const float tolerance = finding.tolerance * pose.scale;
  std::vector<Alignment> motions =
      model.touch(pose.apply(scan_, 512))
          .looseMotions(tolerance, kLoose, kSlide * spread_ * pose.scale);

  // A detail that breaks a symmetry is either unseen, and then a small turn keeps it so, or seen,
  // and then one of the turns takes the points that are off the model onto it.
  for (std::size_t i = 0; i < std::min<std::size_t>(near_symmetries.size(), 3); ++i) {
    const Symmetry& symmetry = near_symmetries[i];
    const float step =
        2 * float{M_PI} / static_cast<float>(symmetry.order > 0 ? symmetry.order : 12);
    const float angle = step * std::ceil(0.4F / step);
    motions.push_back(turnAbout(symmetry, angle));
    if (symmetry.order != 2)
      motions.push_back(turnAbout(symmetry, -angle));
  }
  std::vector<std::uint32_t> off;
  for (std::uint32_t i = 0; i < scan_.size() && off.size() < 48; ++i) {
    if (finding.distances[i] > finding.tolerance)
      off.push_back(i);
  }
  if (off.size() >= 4) {
    const Surfels unexplained = pose.apply(scan_.subset(off), off.size());
    const std::vector<Alignment> turns = allTurns(near_symmetries);
    std::vector<float> fits(turns.size());
    for (std::size_t i = 0; i < turns.size(); ++i)
      fits[i] = model.touch(turns[i].apply(unexplained, off.size())).agreement(tolerance);
    for (const std::size_t i : largest(fits, 2))
      motions.push_back(turns[i]);
  }

  // Where large faces fit at once, ICP narrows before the small ones have pulled the pose home. A
  // worse fit than that would only be pulled further towards a model that it is not.
  if (off.size() >= 4 && finding.isClean() && finding.evidence.explained > kAllButSmallFaces) {
    Alignment pulled;
    for (int step = 0; step < 4; ++step) {
      const Contacts contacts = model.touch((pulled * pose).apply(scan_, 1024));
      pulled = contacts.step(kPull * spread_ * pose.scale, false) * pulled;
    }
    motions.push_back(pulled);
  }

  std::vector<Hypothesis> others(motions.size(), finding.hypothesis);
  for (std::size_t i = 0; i < motions.size(); ++i)
    others[i].model_from_scan = motions[i] * pose;
  return others;
}

void ScanExaminer::lookCloser(Finding& finding, const DenseModel& model,
                              const Points& measured) const {
  const Alignment& pose = finding.hypothesis.model_from_scan;
  const Surfels points{measured, Points(measured.size(), Eigen::Vector3f::Zero()), scan_.area};
  const std::vector<float> distances = model.touch(pose.apply(points, points.size())).distances();
  const float depth = pose.scale * std::max(1.2F * finding.tolerance, kWear * spread_);
  const PointGrid grid(measured, 2.2F * points.spacing());
  std::size_t misfits = 0;
  for (const std::uint32_t i : patchesOf(measured, grid, distances, depth, 4))
    misfits += distances[i] < model.radius() ? 1 : 0;  // Stray clumps are out of its reach.
  finding.blemishes = misfits;
}

Finding ScanExaminer::weigh(Hypothesis hypothesis, const DenseModel& model) const {
  const Alignment pose = hypothesis.model_from_scan;
  const Contacts contacts = model.touch(pose.apply(scan_, scan_.size()));
  Finding finding{std::move(hypothesis), {}, contacts.distances(), {}};
  for (float& distance : finding.distances)
    distance /= pose.scale;

  Evidence& evidence = finding.evidence;
  const float model_noise = 1.4F * model.noise() / pose.scale;
  const float noise = std::hypot(noise_.usual, model_noise);
  finding.most_noise = std::hypot(noise_.most, model_noise);
  const float residual = deviationWithin(finding.distances, 5 * finding.most_noise);
  evidence.noise = noise;
  evidence.residual = residual;
  finding.radius = model.radius() / pose.scale;
  finding.warp = residual / std::hypot(noise_.least, model_noise);
  finding.agreement = contacts.agreement(4 * noise * pose.scale);
  finding.tolerance = kDeviations * std::clamp(residual, noise_.least, finding.most_noise);

  const std::vector<std::uint32_t> near =
      grid_.nearest(pose.inverse().apply(finding.hypothesis.outline->surfels(), 512).points);
  evidence.covered = evidence.seen =
      1 - static_cast<double>(std::count(near.begin(), near.end(), PointGrid::kNone)) / near.size();
  std::optional<RangeView::Comparison> sight;
  if (view_ != nullptr) {
    sight = view_->compare(model, pose, finding.tolerance);
    finding.has_view = true;
    finding.hidden = sight->hidden;
    finding.outlined = sight->outlined;
    evidence.covered = sight->confirmed;
    evidence.violated = sight->violated / std::max(sight->confirmed + sight->violated, 1e-6F);
  }
  weighPatches(sight ? &*sight : nullptr, finding);
  finding.cells = static_cast<float>(evidence.explained * scan_.area) /
                  std::pow(std::max(finding.tolerance, scan_.spacing()), 2.F);
  return finding;
}

void ScanExaminer::weighPatches(const RangeView::Comparison* sight, Finding& finding) const {
  const std::vector<float>& distances = finding.distances;
  const float depth = std::max(finding.tolerance, kWear * spread_);
  const std::vector<std::uint32_t> patches = patchesOf(scan_.points, grid_, distances, depth, 2);
  const std::size_t explained = std::count_if(distances.begin(), distances.end(),
                                              [&](float distance) { return distance <= depth; });

  // A patch that faces the way the model does continues its surface. A table meets it at an angle.
  const Alignment& pose = finding.hypothesis.model_from_scan;
  const Surfels& outline = finding.hypothesis.outline->surfels();
  const Surfels moved = pose.apply(scan_.subset(patches), patches.size());
  const std::vector<std::uint32_t> nearest =
      finding.hypothesis.outline->nearest(moved, outline.size() / 2, 0);
  const float reach = pose.scale * std::max(0.08F * finding.radius, depth + 1.5F * scan_.spacing());
  std::size_t misfits = 0;
  std::size_t distant = 0;
  for (std::size_t i = 0; i < patches.size(); ++i) {
    if ((moved.points[i] - outline.points[nearest[i]]).norm() > reach)
      ++distant;
    else if (outline.normals[nearest[i]].dot(moved.normals[i]) > 0.8F ||
             (sight != nullptr && sight->hides(scan_.points[patches[i]])))
      ++misfits;
    else
      finding.beside.push_back(patches[i]);
  }

  const auto share = [&](std::size_t count) { return static_cast<float>(count) / scan_.size(); };
  finding.evidence.explained = share(explained);
  finding.evidence.misfit = share(misfits);
  finding.evidence.foreign = share(patches.size() - misfits);
  finding.distant = share(distant);
}

}  // namespace shapeseek
