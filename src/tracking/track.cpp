#include "tracking/track.h"

#include <algorithm>
#include <ranges>

#include "decision/decision.h"
#include "detection/picking.h"

namespace shapeseek {
namespace {

constexpr float kJitter = 0.06F;  // In gauges. A smaller step is the error of alignment.

// A share of a motion about the origin. Products of rotations drift, and this one is true again.
Alignment shareOf(const Alignment& motion, float share) {
  const Eigen::AngleAxisf turn(motion.rotation);
  return {Eigen::AngleAxisf(share * turn.angle(), turn.axis()).matrix(),
          share * motion.translation};
}

float shareSeenThrough(const SceneView& scene, const Hypothesis& pose, const DenseModel& model,
                       float tolerance) {
  constexpr float kPixels = 300;
  const ModelView view(scene, pose, model, kPixels);
  const RangeImage& image = scene.levels[view.window().level];
  const auto through = std::ranges::count_if(view.pixels(), [&](const Pixel& pixel) {
    const float behind = image.depth(pixel) - view.depth(pixel);
    return behind > tolerance && behind != RangeImage::kEmpty;
  });
  return static_cast<float>(through) / static_cast<float>(view.pixels().size() + 1);
}

Hypothesis turnedLike(const Hypothesis& other, Hypothesis one, const StoredModels& models) {
  if (one.model != other.model)
    return one;
  const Eigen::Matrix3f wanted =
      other.model_from_scan.rotation * one.model_from_scan.rotation.transpose();
  const auto nearness = [&](const Alignment& turn) {
    return turn.rotation.cwiseProduct(wanted).sum();
  };
  one.model_from_scan =
      std::ranges::max(*models.looseTurns(one.model), {}, nearness) * one.model_from_scan;
  return one;
}

// Another pose of the same model must have left the one that is held no chance, or it would flip.
bool isOusted(const Sighting& held, const Sighting& rival) {
  constexpr float kLeastShare = 0.5F;
  return held.probability <
         rival.probability *
             (held.hypothesis.model == rival.hypothesis.model ? kLeastRivalShare : kLeastShare);
}

}  // namespace

Track::Track(const Contest& contest) { believe(contest); }

void Track::believe(const Contest& contest) {
  constexpr std::size_t kMostBeliefs = 4;  // Each takes its time in every frame.
  beliefs_.clear();
  for (const Sighting& one : contest.likely() | std::views::take(kMostBeliefs))
    beliefs_.push_back({one.hypothesis, one.probability});
  log_odds_ = contest.entries[0].log_odds;
  tolerance_ = contest.entries[0].tolerance;
  frames_unseen_ = 0;
  coast_ = {};
}

void Track::advance(const Alignment& view_from_last) {
  for (Belief& belief : beliefs_) {
    Alignment& pose = belief.hypothesis.model_from_scan;
    pose = shareOf(pose * view_from_last.inverse(), 1);
  }
  coast_ = step_ * coast_;
  ++frames_unseen_;
}

bool Track::isMoving() const {
  return !isNear(coasting(beliefs_[0].hypothesis), beliefs_[0].hypothesis, kJitter);
}

// A rival moves with the best.
Hypothesis Track::coasting(Hypothesis resting) const {
  const Alignment& best = beliefs_[0].hypothesis.model_from_scan;
  resting.model_from_scan = resting.model_from_scan * best.inverse() * coast_ * best;
  return resting;
}

std::vector<Sighting> Track::follow(const RegionSearch& search, const StoredModels& models,
                                    std::size_t number) const {
  const float enough = std::min(log_odds_ - 1.5F, 1.F);
  const Hypothesis& last = beliefs_[0].hypothesis;
  std::optional<Sighting> best;
  const auto is_found = [&](std::optional<Sighting> one) {
    if (one && (!best || one->log_odds > best->log_odds))
      best = std::move(one);
    return best && best->log_odds > enough;
  };
  if (!(isMoving() && is_found(search.verify(coasting(last)))) && !is_found(search.verify(last)))
    is_found(search.verifyFromAfar(coasting(last)));
  if (!best)
    return {};
  holdTurn(search, models, *best);

  const Alignment motion = last.model_from_scan.inverse() * best->hypothesis.model_from_scan;
  std::vector<Sighting> found;
  found.emplace_back(std::move(*best)).follows = {number, 0};
  for (std::size_t i = 1; i < beliefs_.size(); ++i) {
    Hypothesis rival = beliefs_[i].hypothesis;
    rival.model_from_scan = rival.model_from_scan * motion;
    if (std::optional<Sighting> one = search.verify(rival))
      found.emplace_back(std::move(*one)).follows = {number, i};
  }
  return found;
}

float Track::distanceTo(const Hypothesis& found) const {
  const auto same = std::ranges::find(beliefs_, found.model,
                                      [](const Belief& one) { return one.hypothesis.model; });
  if (same == beliefs_.end())
    return std::numeric_limits<float>::infinity();
  const Surfels surface = found.surface->surfels().first(64);
  const auto centre = [&](const Hypothesis& one) {
    return one.model_from_scan.inverse() * surface.centre();
  };
  return std::min((centre(found) - centre(same->hypothesis)).norm(),
                  (centre(found) - centre(coasting(same->hypothesis))).norm()) /
         (3 * surface.spread());
}

void Track::holdTurn(const RegionSearch& search, const StoredModels& models,
                     Sighting& found) const {
  // In log odds. A small turn may well be the object's own, and a large one hardly.
  constexpr float kMostLost = 2;
  constexpr float kLostPerRadian = 3;
  const Hypothesis held = turnedLike(coasting(beliefs_[0].hypothesis), found.hypothesis, models);
  if (found.is_held_by_print || isNear(held, found.hypothesis, kJitter))
    return;
  const float angle = Eigen::AngleAxisf(held.model_from_scan.rotation *
                                        found.hypothesis.model_from_scan.rotation.transpose())
                          .angle();
  if (const std::optional<Sighting> other = search.judge(held);
      other && found.log_odds - other->log_odds < std::min(kLostPerRadian * angle, kMostLost))
    found.hypothesis = held;
}

// A turn that leaves the shape in place is no motion: nothing would ever stop it.
Alignment Track::stepTo(const Hypothesis& found, const StoredModels& models) const {
  constexpr float kDamping = 0.8F;
  const Hypothesis& last = beliefs_[0].hypothesis;
  const Hypothesis now = turnedLike(last, found, models);
  const Alignment motion = now.model_from_scan * last.model_from_scan.inverse();
  if (now.model != last.model || Eigen::AngleAxisf(motion.rotation).angle() > 1 ||
      isNear(now, last, kJitter))
    return {};
  Alignment step = shareOf(motion, 1 / static_cast<float>(frames_unseen_));
  step.rotation = shareOf(step, kDamping).rotation;
  return step;
}

void Track::update(Contest& contest, std::size_t number, const StoredModels& models) {
  // Frames share a sensor's systematic errors, so their evidence is averaged and not multiplied.
  constexpr float kMostWeight = 5;        // More is steadier, and slower to see a change.
  constexpr float kGainPerWeight = 0.4F;  // The exponent. Independent frames would have far more.
  const auto belief_of = [&](const Sighting& one) {
    return one.follows && one.follows->first == number ? &beliefs_[one.follows->second] : nullptr;
  };
  // What is hidden says nothing against an object.
  const auto weight = static_cast<float>(std::pow(shareVisible(contest.entries[0]), 2));
  const bool is_followed = std::ranges::any_of(contest.entries, belief_of);
  for (Sighting& one : contest.entries) {
    const Belief* belief = belief_of(one);
    if (is_followed)
      one.probability = std::lerp(belief != nullptr ? belief->probability : 0, one.probability,
                                  weight / (weight_ + weight));
  }
  weight_ = is_followed ? std::min(weight_ + weight, kMostWeight) : 1;
  std::ranges::stable_sort(contest.entries, std::greater(), &Sighting::probability);
  const auto held = std::ranges::find(contest.entries, beliefs_.data(), belief_of);
  if (held != contest.entries.end() && !isOusted(*held, contest.entries[0]))
    std::rotate(contest.entries.begin(), held, std::next(held));
  step_ = stepTo(contest.entries[0].hypothesis, models);
  believe(contest);

  // That it is still there counts for a little: a false sighting is often the noise of one frame.
  const float gain = std::pow(weight_, kGainPerWeight);
  const float total =
      1 + (gain - 1) * std::ranges::fold_left(
                           contest.entries | std::views::transform(&Sighting::probability), 0.F,
                           std::plus());
  for (Sighting& one : contest.entries)
    one.probability *= gain / total;
}

bool Track::isGone(const SceneView& view, const StoredModels& models) const {
  constexpr float kMostThrough = 0.3F;  // The outline, and a pose that is a little off, give less.
  const auto is_empty = [&](const Hypothesis& pose) {
    return shareSeenThrough(view, pose, *models.dense(pose.model), tolerance_) > kMostThrough;
  };
  return is_empty(beliefs_[0].hypothesis) && is_empty(coasting(beliefs_[0].hypothesis));
}

bool Track::renumber(const StoredModels& from, const StoredModels& to) {
  const std::vector<ModelInfo>& all = to.collection().models();
  for (Belief& belief : beliefs_) {
    const ModelInfo& old = from.info(belief.hypothesis.model);
    const auto same = std::ranges::find_if(all, [&](const ModelInfo& model) {
      return model.name == old.name && model.diameter == old.diameter;
    });
    belief.hypothesis.model = same - all.begin();
  }
  if (model() == all.size())
    return false;
  std::erase_if(beliefs_, [&](const Belief& one) { return one.hypothesis.model == all.size(); });
  return true;
}

}  // namespace shapeseek
