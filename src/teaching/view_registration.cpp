#include "teaching/view_registration.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/registration/icp.h>

#include <algorithm>
#include <ranges>

#include "teaching/view_poses.h"

namespace shapeseek {
namespace {

constexpr float kLeastOverlap = 0.25F;  // Of a view's surface, like the next.
constexpr float kMostConflict = 0.05F;

struct Placement {
  std::size_t view = 0;
  Alignment pose;
  float overlap = 0;
  float conflict = 1;

  // More overlap is no proof: the back of a plain object lies well on its front.
  float merit() const { return overlap - 20 * conflict; }
  bool fits() const { return overlap > kLeastOverlap && conflict < kMostConflict; }
};

// Views in one frame, and the surface that they make together.
class JoinedViews {
 public:
  JoinedViews(const std::vector<ObjectView>& views, ViewPoses poses)
      : views_(views), poses_(std::move(poses)), tolerance_(toleranceOf(views)) {
    Surfels all;
    for (const auto& [view, pose] : std::views::zip(views_, poses_)) {
      if (!pose)
        continue;
      const Surfels own = pose->apply(view.sample.surfels(), SurfelList::kMostSurfels);
      all.points.append_range(own.points);
      all.normals.append_range(own.normals);
      all.area = std::max(all.area, own.area);
    }
    surface_ = SurfelList(evenSample(all, 1200));
  }

  const Surfels& surfels() const { return surface_.surfels(); }

  Placement place(std::size_t view, const Alignment& rough) const {
    const Surfels& own = views_[view].sample.surfels();
    const float size = own.first(64).spread();
    const auto pairing = std::bind_front(&JoinedViews::pair, this);
    return measure(view,
                   icp(own, pairing, rough,
                       {{{120, 5, std::max(0.2F * size, tolerance_)}, {240, 6, tolerance_}}}));
  }

  Alignment polish(std::size_t view, const Alignment& pose) const {
    return icp(views_[view].sample.surfels(), std::bind_front(&JoinedViews::pair, this), pose,
               {{{1200, 4, 0.6F * tolerance_}}});
  }

  Placement measure(std::size_t view, const Alignment& pose) const {
    constexpr std::size_t kProbes = 500;
    const Surfels own = pose.apply(views_[view].sample.surfels(), kProbes);
    const std::vector<float> distances = pair(own, tolerance_).distances();
    const auto share = [](const auto& range, const auto& holds) {
      return static_cast<float>(std::ranges::count_if(range, holds)) /
             static_cast<float>(range.size());
    };
    std::vector<bool> is_ruled_out(own.size());
    for (const auto& [other, other_pose] : std::views::zip(views_, poses_)) {
      const Alignment back = other_pose.value_or(pose).inverse();
      for (std::size_t i = 0; other_pose && i < own.size(); ++i)
        is_ruled_out[i] = is_ruled_out[i] || other.rulesOut(back * own.points[i], tolerance_);
    }
    const float seen_through =
        share(pose.inverse().apply(surfels(), 2 * kProbes).points,
              [&](const auto& point) { return views_[view].rulesOut(point, tolerance_); });
    return {view, pose,
            share(distances, [&](float distance) { return distance < 0.7F * tolerance_; }),
            (share(is_ruled_out, std::identity()) + seen_through) / 2};
  }

 private:
  // What the others have not seen has no partner, and is not drawn towards them.
  Correspondences pair(Surfels moved, float width) const {
    constexpr float kLeastCosine = 0.6F;
    const float spacing = surfels().spacing();
    std::vector<std::uint32_t> nearest =
        surface_.nearest(moved, SurfelList::kMostSurfels, spacing + width / 2);
    for (std::size_t i = 0; i < nearest.size(); ++i) {
      if (surfels().normals[nearest[i]].dot(moved.normals[i]) < kLeastCosine ||
          (surfels().points[nearest[i]] - moved.points[i]).norm() > spacing + 1.5F * width)
        nearest[i] = ~0U;
    }
    return {std::move(moved), surfels(), nearest, 1.5F * spacing};
  }

  const std::vector<ObjectView>& views_;
  ViewPoses poses_;
  float tolerance_;
  SurfelList surface_;
};

std::optional<Placement> bestOf(const JoinedViews& joined, std::vector<Placement>& candidates) {
  parallelFor(candidates.size(), [&](std::size_t i) {
    candidates[i] = joined.place(candidates[i].view, candidates[i].pose);
  });
  std::optional<Placement> best;
  for (const Placement& one : candidates) {
    if (one.fits() && (!best || one.merit() > best->merit()))
      best = one;
  }
  return best;
}

// Most views stand as some other does. Only when none of those fits is a view turned over.
ViewPoses growFrom(std::size_t seed, const std::vector<ObjectView>& views) {
  constexpr std::size_t kUprightPoses = 6;
  constexpr std::size_t kOtherPoses = 64;
  ViewPoses poses(views.size());
  std::vector<Placement> upright;
  for (std::optional<Placement> next = Placement{seed, {}}; next;) {
    poses[next->view] = next->pose;
    const JoinedViews joined(views, poses);
    const auto propose = [&](const auto& poses_of) {
      std::vector<std::vector<Placement>> all(views.size());
      parallelFor(views.size(), [&](std::size_t i) {
        for (const Alignment& pose :
             poses[i] ? std::vector<Alignment>() : poses_of(views[i].sample.surfels()))
          all[i].push_back({i, pose});
      });
      return all | std::views::join | std::ranges::to<std::vector>();
    };
    // More views add to a conflict, and never take one away.
    std::erase_if(upright, [&](const Placement& one) {
      return poses[one.view] || one.conflict > 2 * kMostConflict;
    });
    for (Placement one : propose([&](const Surfels& own) {
           return overlappingPoses(own, views[next->view].sample.surfels(), uprightTurns(), true,
                                   kUprightPoses);
         })) {
      one.pose = next->pose * one.pose;
      upright.push_back(one);
    }
    next = bestOf(joined, upright);
    if (!next) {
      std::vector<Placement> turned = propose([&](const Surfels& own) {
        return overlappingPoses(own, joined.surfels(), anyTurns(), false, kOtherPoses);
      });
      next = bestOf(joined, turned);
    }
  }
  return poses;
}

std::size_t countPlaced(const ViewPoses& poses) {
  return std::ranges::count_if(poses, [](const auto& pose) { return pose.has_value(); });
}

JoinedViews allBut(std::size_t view, const std::vector<ObjectView>& views, ViewPoses poses) {
  poses[view].reset();
  return {views, std::move(poses)};
}

// Each view in turn is aligned with all the others, which spreads the error of a chain.
void relax(const std::vector<ObjectView>& views, ViewPoses& poses) {
  constexpr int kRounds = 4;
  for (int round = 0; round < kRounds && countPlaced(poses) > 1; ++round) {
    for (std::size_t i = 0; i < views.size(); ++i) {
      if (std::optional<Alignment>& pose = poses[i])
        pose = allBut(i, views, poses).polish(i, *pose);
    }
  }
}

}  // namespace

float toleranceOf(const std::vector<ObjectView>& views) {
  return quantile(views | std::views::transform([](const ObjectView& one) {
                    return std::max(2 * one.noise + 1.2F * one.pixel,
                                    0.05F * one.sample.surfels().first(64).spread());
                  }) | std::ranges::to<std::vector>(),
                  0.5);
}

ViewPoses registerViews(const std::vector<ObjectView>& views) {
  constexpr int kMostSeeds = 3;  // The first view may be the one that does not belong.
  ViewPoses best(views.size());
  std::vector<bool> is_tried(views.size());
  for (int attempt = 0; attempt < kMostSeeds && 2 * countPlaced(best) <= views.size(); ++attempt) {
    const std::size_t seed = std::ranges::find(is_tried, false) - is_tried.begin();
    if (seed == views.size())
      break;
    const ViewPoses poses = growFrom(seed, views);
    for (std::size_t i = 0; i < poses.size(); ++i)
      is_tried[i] = is_tried[i] || poses[i];
    best = countPlaced(poses) > countPlaced(best) ? poses : best;
  }
  relax(views, best);
  return best;
}

ViewPoses refineViews(const std::vector<ObjectView>& views, const std::vector<Alignment>& known) {
  ViewPoses poses(known.begin(), known.end());
  relax(views, poses);
  // A view that is wrong conflicts with all others, and so most.
  while (countPlaced(poses) > 1) {
    Placement worst{.pose = {}, .conflict = 0};
    for (std::size_t i = 0; i < views.size(); ++i) {
      if (const std::optional<Alignment>& pose = poses[i])
        worst = std::ranges::max(worst, allBut(i, views, poses).measure(i, *pose), {},
                                 &Placement::conflict);
    }
    if (worst.conflict < kMostConflict)
      break;
    poses[worst.view].reset();
  }
  return poses;
}

}  // namespace shapeseek
