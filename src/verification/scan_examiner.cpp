#include <shapeseek/common/statistics.h>
#include <shapeseek/verification/scan_examiner.h>

namespace shapeseek {
namespace {

// A point is explained within this many deviations of the noise.
constexpr float kDeviations = 3.5F;

// The deviation of the points that are within `limit`, from their median distance. Foreign points
// farther away may be any number.
float deviationWithin(std::vector<float> distances, float limit) {
  const auto isBeyond = [&](float distance) { return distance > limit; };
  distances.erase(std::remove_if(distances.begin(), distances.end(), isBeyond), distances.end());
  return distances.empty() ? limit : 1.48F * quantile(std::move(distances), 0.5);
}

}  // namespace

ScanNoise ScanNoise::estimate(float scatter, float spread, float range) {
  // Local planes follow part of the noise. Even a perfect scan differs by tessellation and wear.
  constexpr float kPerScatter = 1.4F;
  constexpr float kLeastPerSpread = 0.003F;
  constexpr float kMostPerSpread = 0.008F;
  // Depth cameras bend surfaces by this much of their range. Finer sensors show less scatter too.
  constexpr float kPerRange = 0.0014F;
  const float least = std::max(kPerScatter * scatter, kLeastPerSpread * spread);
  const float bent = std::min(kPerRange * range, 4 * kPerScatter * scatter);
  return {least, std::max({1.2F * least, kMostPerSpread * spread, bent})};
}

ScanExaminer::ScanExaminer(Surfels scan, ScanNoise noise, const RangeView* view)
    : scan_(std::move(scan)),
      noise_(noise),
      view_(view),
      spread_(scan_.spread()),
      grid_(scan_.points, 2.2F * scan_.spacing()) {}

float ScanExaminer::mostNoise(const DenseModel& model, const Alignment& model_from_scan) const {
  return std::hypot(noise_.most, 1.4F * model.noise() / model_from_scan.scale);
}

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

std::vector<Hypothesis> ScanExaminer::slides(const Finding& finding,
                                             const DenseModel& model) const {
  constexpr float kLoose = 0.004F;  // Stiffer contacts push any slide back.
  constexpr float kSlide = 0.2F;    // In spreads: a pose that far off is a wrong one.
  const Alignment& pose = finding.hypothesis.model_from_scan;
  std::vector<Hypothesis> others;
  for (const Alignment& motion :
       model.touch(pose.apply(scan_, 512))
           .looseMotions(finding.tolerance * pose.scale, kLoose, kSlide * spread_ * pose.scale))
    others.emplace_back(finding.hypothesis).model_from_scan = motion * pose;
  return others;
}

Finding ScanExaminer::weigh(Hypothesis hypothesis, const DenseModel& model) const {
  const Alignment pose = hypothesis.model_from_scan;
  const Contacts contacts = model.touch(pose.apply(scan_, scan_.size()));
  Finding finding{std::move(hypothesis), {}, contacts.distances()};
  for (float& distance : finding.distances)
    distance /= pose.scale;

  Evidence& evidence = finding.evidence;
  const float noise = mostNoise(model, pose);
  const float residual = deviationWithin(finding.distances, 5 * noise);
  evidence.noise = noise;
  evidence.residual = residual;
  finding.warp = residual / noise_.least;
  finding.agreement = contacts.agreement(4 * noise * pose.scale);
  finding.tolerance = kDeviations * std::clamp(residual, noise_.least, noise);

  const std::vector<std::uint32_t> near =
      grid_.nearest(pose.inverse().apply(finding.hypothesis.outline->surfels(), 512).points);
  evidence.covered = evidence.seen =
      1 - static_cast<double>(std::count(near.begin(), near.end(), PointGrid::kNone)) / near.size();
  std::optional<RangeView::Comparison> sight;
  if (view_ != nullptr) {
    sight = view_->compare(model, pose, finding.tolerance);
    finding.has_view = true;
    finding.hidden = sight->hidden;
    evidence.covered = sight->confirmed;
    evidence.violated = sight->violated / std::max(sight->confirmed + sight->violated, 1e-6F);
  }
  weighPatches(sight ? &*sight : nullptr, finding);
  return finding;
}

// Noise and flying pixels leave single points off the model. Another shape leaves whole patches.
void ScanExaminer::weighPatches(const RangeView::Comparison* sight, Finding& finding) const {
  constexpr float kWear = 0.025F;  // In spreads: shallower patches are taken for wear.
  const std::vector<float>& distances = finding.distances;
  const float depth = std::max(finding.tolerance, kWear * spread_);
  const auto isOff = [&](std::size_t i) { return distances[i] > depth; };
  std::size_t explained = 0;
  std::size_t patches = 0;
  std::size_t misfits = 0;
  std::vector<std::uint32_t> close;
  std::vector<std::uint32_t> neighbours;
  for (std::uint32_t i = 0; i < scan_.size(); ++i) {
    if (!isOff(i)) {
      ++explained;
      continue;
    }
    grid_.within(scan_.points[i], neighbours);
    const std::size_t off = std::count_if(neighbours.begin(), neighbours.end(), isOff);
    if (off < 4 || 2 * off < neighbours.size())
      continue;
    ++patches;
    if (distances[i] > 100 * spread_)
      continue;  // Out of the model's reach.
    if (sight != nullptr && sight->hides(scan_.points[i]))
      ++misfits;
    else
      close.push_back(i);
  }
  const std::size_t distant = patches - misfits - close.size();

  // A patch that faces the way the model does continues its surface. A table meets it at an angle.
  const SurfelList& outline = *finding.hypothesis.outline;
  const Surfels moved = finding.hypothesis.model_from_scan.apply(scan_.subset(close), close.size());
  const std::vector<std::uint32_t> nearest = outline.nearest(moved, SurfelList::kMostSurfels, 0);
  for (std::size_t i = 0; i < close.size(); ++i)
    misfits += outline.surfels().normals[nearest[i]].dot(moved.normals[i]) > 0.8F ? 1 : 0;

  const auto share = [&](std::size_t count) { return static_cast<float>(count) / scan_.size(); };
  finding.evidence.explained = share(explained);
  finding.evidence.misfit = share(misfits);
  finding.evidence.foreign = share(patches - misfits);
  finding.distant = share(distant);
}

}  // namespace shapeseek
