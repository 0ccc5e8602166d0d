#include <shapeseek/common/parallel.h>
#include <shapeseek/identification/tracker.h>

#include <algorithm>
#include <ranges>

#include "detection/details.h"
#include "detection/scene_answer.h"
#include "detection/scene_search.h"
#include "geometry/scene_viewpoint.h"
#include "tracking/association.h"
#include "tracking/scene_motion.h"
#include "tracking/searched_places.h"

namespace shapeseek {
namespace {

// A sighting with this probability is followed, in case later frames bear it out.
constexpr float kTentative = 0.1F;

constexpr std::size_t kDetailPeriod = 12;  // In frames.

}  // namespace

struct Tracker::State {
  // Each returns this frame's objects, listed or not.
  SceneObjects start(const WorkingScene& scene, DetectOptions asked, const Deadline& deadline);
  SceneObjects proceed(const WorkingScene& scene, const DetectOptions& asked,
                       const Deadline& deadline);

  std::shared_ptr<const SceneView> advanceTo(const WorkingScene& scene);
  std::size_t follow(ViewSearch& search) const;
  void searchTheRest(ViewSearch& search, bool is_urgent);
  ViewedObject objectOf(Track& track, Contest contest, double min_probability);

  const StoredModels& models() const { return identifier->stages().models; }

  std::shared_ptr<const Identifier> identifier;
  TrackOptions options;
  std::uint64_t last_id = 0;
  std::size_t frames = 0;
  std::vector<Track> tracks = {};
  SearchedPlaces searched = {};
  std::shared_ptr<const SceneView> view = {};        // Of the last frame that had one.
  Eigen::Vector3d origin = Eigen::Vector3d::Zero();  // Of its working coordinates, times its unit.
  Alignment motion = {};                             // Of the scene, since the frame before that.
};

SceneObjects Tracker::State::start(const WorkingScene& scene, DetectOptions asked,
                                   const Deadline& deadline) {
  const double least =
      std::exchange(asked.min_probability, std::min<double>(asked.min_probability, kTentative));
  SceneObjects found = findObjects(identifier->stages(), scene, asked, deadline);
  view = found.view;
  origin = scene.cloud.origin * scene.cloud.unit.value_or(1);
  motion = {};
  searched = {};
  std::erase_if(found.objects, [&](const ViewedObject& object) { return object.view != view; });
  if (!found.objects.empty() && !deadline.hasCut()) {
    for (const SceneRegion& region : regionsOf(*view))
      searched.add(*view, region);
  }
  for (ViewedObject& object : found.objects) {
    Track& track = tracks.emplace_back(object.contest);
    track.unseen_turns = object.unseen_turns;
    object = objectOf(track, std::move(object.contest), least);
  }
  return found;
}

// Null if the frame is all but empty.
std::shared_ptr<const SceneView> Tracker::State::advanceTo(const WorkingScene& scene) {
  const Eigen::Vector3d now = scene.cloud.origin * scene.cloud.unit.value_or(1);
  const Alignment scene_from_last =
      Alignment{Eigen::Matrix3f::Identity(), (origin - now).cast<float>()} *
      view->camera_from_scene.inverse();
  const std::vector<Viewpoint> viewpoints =
      sceneViewpoints(scene.cloud.points, claimedViewpoints(scene.cloud));
  std::shared_ptr<const SceneView> next;
  if (!viewpoints.empty()) {
    next = scene.viewFrom(std::ranges::min(viewpoints, {}, [&](const Viewpoint& one) {
      return (one.position - scene_from_last.translation).norm();
    }));
  }
  Alignment view_from_last;
  if (next && !next->levels.empty()) {
    const Alignment still = next->camera_from_scene * scene_from_last;
    view_from_last = sceneMotion(*view, *next, std::array{still, motion * still});
    motion = view_from_last * still.inverse();
    view = next;
    origin = now;
  }
  for (Track& track : tracks)
    track.advance(view_from_last);
  searched.advance(view_from_last);
  return next == view ? next : nullptr;
}

// Returns how many listed objects were not found again.
std::size_t Tracker::State::follow(ViewSearch& search) const {
  // A poor pose that has moved may have slid onto what hides the object.
  constexpr float kPoor = -3;       // In log odds.
  constexpr float kStayed = 0.03F;  // In diameters.
  std::vector<std::vector<Sighting>> found(tracks.size());
  parallelFor(tracks.size(),
              [&](std::size_t i) { found[i] = tracks[i].follow(search.steps(), models(), i); });
  std::size_t lost = 0;
  for (const auto& [track, own] : std::views::zip(tracks, found)) {
    if (!own.empty() &&
        own[0].log_odds < (track.distanceTo(own[0].hypothesis) < kStayed ? kLeastLogOdds : kPoor))
      own.clear();
    lost += own.empty() && track.is_listed ? 1 : 0;
  }
  // Of two that have come to one object, the one that was there keeps it.
  std::erase_if(found, std::mem_fn(&std::vector<Sighting>::empty));
  std::ranges::stable_sort(found, {}, [&](const std::vector<Sighting>& own) {
    const Track& track = tracks[own[0].follows->first];
    return std::pair(!track.id, track.distanceTo(own[0].hypothesis));
  });
  for (Sighting& one : found | std::views::join)
    search.add(std::move(one));
  return lost;
}

// Large objects are looked for often, and small ones, which take far longer, now and then. A search
// goes on for as long as it finds something.
void Tracker::State::searchTheRest(ViewSearch& search, bool is_urgent) {
  constexpr std::size_t kCoarsePeriod = 4;  // In frames, like the next.
  constexpr std::size_t kFinePeriod = 12;
  constexpr std::size_t kRegions = 2;
  constexpr std::size_t kUrgentRegions = 8;
  if (!is_urgent && frames % kCoarsePeriod != 0)
    return;
  std::vector<SceneRegion> regions =
      regionsOf(*view, is_urgent || frames % kFinePeriod == 0 ? 0 : 1);
  std::erase_if(
      regions, [&](const SceneRegion& one) { return !is_urgent && searched.contains(*view, one); });
  RegionQueue queue(*view, std::move(regions), sceneNetworks().regions,
                    is_urgent ? ViewSearch::kFirstRegions : 1);
  const auto count_likely = [&] {
    return std::ranges::count_if(search.sightings(),
                                 [](const Sighting& one) { return one.log_odds > 0; });
  };
  for (std::ptrdiff_t before = -1; before < count_likely();) {
    before = count_likely();
    for (const SceneRegion& region :
         search.searchNext(queue, is_urgent ? kUrgentRegions : kRegions))
      searched.add(*view, region);
  }
}

ViewedObject Tracker::State::objectOf(Track& track, Contest contest, double min_probability) {
  track.is_listed = contest.probability() >= (track.id ? min_probability / 4 : min_probability);
  if (track.is_listed && !track.id)
    track.id = ++last_id;
  return {view, std::move(contest), track.unseen_turns, track.is_listed ? track.id : std::nullopt};
}

SceneObjects Tracker::State::proceed(const WorkingScene& scene, const DetectOptions& asked,
                                     const Deadline& deadline) {
  SceneObjects found{{}, {}, advanceTo(scene)};
  const std::vector<bool> admitted = models().admittedBy(asked.filter);
  std::erase_if(tracks, [&](const Track& track) {
    return !admitted[track.model()] ||
           track.framesUnseen() > (track.id ? options.hidden_frames + 1 : 1);
  });
  if (!found.view)
    return found;
  ViewSearch search(identifier->stages(), *view, admitted, sceneNetworks(), deadline);
  searchTheRest(search, follow(search) > 0 || search.sightings().empty());
  // Details take long, so each known object has its turn now and then.
  const auto has_turn = [&](const Sighting& one) {
    return !one.follows || (one.follows->first + frames) % kDetailPeriod == 0;
  };
  search.lookAtDetails(has_turn);
  search.lookAtPrints();

  std::vector<Contest> contests = holdContests(search.sightings(), sceneNetworks().contests);
  const double least = std::min<double>(asked.min_probability, kTentative);
  std::erase_if(contests, [&](const Contest& contest) {
    return contest.probability() < least && !contest.entries[0].follows;
  });
  const std::vector<std::optional<std::size_t>> owners = associate(contests, tracks);
  for (Track& track : tracks)
    track.is_listed = false;
  for (auto&& [contest, owner] : std::views::zip(contests, owners)) {
    if (owner) {
      if (!contest.entries[0].follows)
        tracks[*owner].holdTurn(search.steps(), models(), contest.entries[0]);
      tracks[*owner].update(contest, *owner, models());
    }
    Track& track = owner ? tracks[*owner] : tracks.emplace_back(contest);
    if (has_turn(contest.entries[0]))
      track.unseen_turns = unseenTurns(*view, models(), contest.entries[0]);
    track.is_dropped = !track.id && contest.probability() < least;
    found.objects.push_back(objectOf(track, std::move(contest), asked.min_probability));
  }
  std::erase_if(tracks, [&](const Track& track) {
    return track.is_dropped || (track.framesUnseen() > 0 && track.isGone(*view, models()));
  });
  return found;
}

Tracker::Tracker(std::shared_ptr<const Identifier> identifier, TrackOptions options)
    : state_(std::make_unique<State>(std::move(identifier), options)) {}
Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

Detections Tracker::track(const Shape& frame, const DetectOptions& options) {
  checkMinProbability(options.min_probability);
  const Deadline deadline(options.time_budget, options.is_cancelled);
  const WorkingScene scene(frame);
  ++state_->frames;
  SceneObjects found = state_->tracks.empty() ? state_->start(scene, options, deadline)
                                              : state_->proceed(scene, options, deadline);
  for (const ViewedObject& object : found.objects) {
    if (!object.id &&
        (!found.nearest || object.contest.probability() > found.nearest->contest.probability()))
      found.nearest = object;
  }
  std::erase_if(found.objects, [](const ViewedObject& object) { return !object.id; });
  return answerFor(found, scene, state_->models(), options, deadline);
}

Detections Tracker::track(Shape frame, const Pose& world_from_camera,
                          const DetectOptions& options) {
  frame.sensor = Pose::Identity();
  return track(transformed(std::move(frame), world_from_camera), options);
}

void Tracker::reset() { state_->tracks.clear(); }

void Tracker::setIdentifier(std::shared_ptr<const Identifier> identifier) {
  if (identifier == state_->identifier)
    return;
  std::vector<Track> kept;
  for (Track& track : state_->tracks) {
    if (track.renumber(state_->models(), identifier->stages().models))
      kept.push_back(std::move(track));
  }
  state_->tracks = std::move(kept);
  state_->searched = {};
  state_->identifier = std::move(identifier);
}

}  // namespace shapeseek
