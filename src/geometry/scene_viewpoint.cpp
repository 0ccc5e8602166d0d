#include "geometry/scene_viewpoint.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/render.h>
#include <shapeseek/geometry/sampling.h>

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <ranges>

#include "geometry/measured_points.h"

namespace shapeseek {
namespace {

struct Line : Eigen::ParametrizedLine<float, 3, Eigen::DontAlign> {
  Eigen::Vector3f chord;  // From the point before its origin to that after.
};

// Three pixels in a row have evenly spaced rays, so their points' second difference runs along the
// middle one. Any cloud that has kept its sensor's order has such lines, in whatever frame.
std::vector<Line> raysByOrder(const Points& points) {
  constexpr std::size_t kTried = 40'000;
  constexpr float kLeastBend = 0.3F;  // Of the chord. Along a gentler bend, rounding shows.
  std::vector<Line> lines;
  for (std::size_t i = 1; i + 1 < points.size(); i += points.size() / kTried + 1) {
    const Eigen::Vector3f bend = points[i - 1] + points[i + 1] - 2 * points[i];
    const Eigen::Vector3f chord = points[i + 1] - points[i - 1];
    if (bend.norm() > kLeastBend * chord.norm())
      lines.push_back({{points[i], bend.normalized()}, chord});
  }
  return lines;
}

bool passesThrough(const Line& line, const Eigen::Vector3f& place) {
  constexpr float kSine = 0.05F;
  return line.squaredDistance(place) < kSine * kSine * (place - line.origin()).squaredNorm();
}

// The point nearest to the lines, unless they are nearly parallel.
std::optional<Eigen::Vector3f> meetingOf(const std::vector<Line>& lines) {
  constexpr double kLeastSpread = 3e-4;  // In squared radians.
  Eigen::Matrix3d across = Eigen::Matrix3d::Zero();
  Eigen::Vector3d sum = Eigen::Vector3d::Zero();
  for (const Line& line : lines) {
    const Eigen::Vector3d along = line.direction().cast<double>();
    const Eigen::Matrix3d projection = Eigen::Matrix3d::Identity() - along * along.transpose();
    across += projection;
    sum += projection * line.origin().cast<double>();
  }
  if (!(across.determinant() > kLeastSpread * std::pow(lines.size(), 3)))
    return std::nullopt;
  return (across.inverse() * sum).cast<float>();
}

// The lines' directions err, and not their origins. Least distances would draw the place too near.
Eigen::Vector3f byLeastAngles(const std::vector<Line>& lines, Eigen::Vector3f place) {
  for (int round = 0; round < 4; ++round) {
    Eigen::Matrix3f products = Eigen::Matrix3f::Zero();
    Eigen::Vector3f gradient = Eigen::Vector3f::Zero();
    for (const Line& line : lines) {
      const float range = (place - line.origin()).norm();
      const Eigen::Vector3f ray = (place - line.origin()) / range;
      const Eigen::Matrix3f turn = (Eigen::Matrix3f::Identity() - ray * ray.transpose()) / range;
      products += turn * turn;
      gradient += std::copysign(1.F, ray.dot(line.direction())) * turn * line.direction();
    }
    place += products.inverse() * gradient;
  }
  return place;
}

// The rows of a voxel grid have lines that meet too, but at uneven angles or within one plane.
bool areOfAnImage(const std::vector<Line>& lines, const Eigen::Vector3f& eye) {
  std::vector<float> angles;
  angles.reserve(lines.size());
  Eigen::Matrix3d moments = Eigen::Matrix3d::Zero();
  for (const Line& line : lines) {
    const Eigen::Vector3f ray = line.origin() - eye;
    angles.push_back(line.chord.cross(ray).norm() / ray.squaredNorm());
    moments += (ray * ray.transpose() / ray.squaredNorm()).cast<double>();
  }
  const Eigen::Vector3d spreads = moments.selfadjointView<Eigen::Lower>().eigenvalues();
  return quantile(angles, 0.75) < 1.4F * quantile(angles, 0.25) && spreads[0] > 0.02 * spreads[1];
}

std::optional<Eigen::Vector3f> whereRaysMeet(const Points& points, const Points& claims) {
  constexpr std::size_t kFewestLines = 40;
  Random random(0);
  const std::vector<Line> all = raysByOrder(points);
  const std::vector<Line> lines = select(all, random.subset(all.size(), 1024));
  const auto through = [&](const std::optional<Eigen::Vector3f>& place) {
    return lines | std::views::filter([&](const Line& one) {
             return place && passesThrough(one, *place);
           }) |
           std::ranges::to<std::vector>();
  };
  std::vector<Line> most;
  for (std::size_t i = 0; i + 3 <= std::min(lines.size(), 192UZ); i += 3) {
    if (auto held = through(meetingOf({lines[i], lines[i + 1], lines[i + 2]}));
        held.size() > most.size())
      most = std::move(held);
  }
  std::optional<Eigen::Vector3f> eye;
  for (int round = 0; round < 3; ++round) {
    eye = meetingOf(most).transform(std::bind_front(byLeastAngles, most));
    most = through(eye);
  }
  // Three points may span a hole, or be another camera's.
  if (most.size() < std::max(kFewestLines, lines.size() / 4) || !areOfAnImage(most, *eye))
    return std::nullopt;
  const auto claim = std::ranges::find_if(claims, [&](const Eigen::Vector3f& place) {
    return 20 * through(place).size() > 19 * most.size();
  });
  return claim != claims.end() ? *claim : eye;
}

// From a sensor's place no point hides another, and each shadow closes behind its object. From
// elsewhere some outlines overlap what lies behind them, and others gape.
class ViewCost {
 public:
  ViewCost(const Points& points, std::size_t count) {
    Random random(0);
    Points some = thinnedTo(points, 4 * count, random);
    random.shuffle(some);
    const float distance = 1.5F * estimateSpacing(some);
    points_ = distance > 0 ? select(some, spreadSubset(some, distance)) : some;
    pixel_ = 1.5F * distance;
    centre_ = medianPoint(points_);
    radius_ = quantile(points_ | std::views::transform([&](const Eigen::Vector3f& point) {
                         return (point - centre_).norm();
                       }) | std::ranges::to<std::vector>(),
                       0.9);
  }

  const Eigen::Vector3f& centre() const { return centre_; }
  float radius() const { return radius_; }
  bool hasSurface() const { return pixel_ > 0 && radius_ > 0; }

  float operator()(const Eigen::Vector3f& eye) const {
    constexpr float kPerGap = 0.4F;
    const int side = std::min(static_cast<int>(3.5F * radius_ / pixel_), 320) + 8;
    Camera camera = Camera::lookingAt(eye, centre_, radius_, side);
    camera.fx = camera.fy = (centre_ - eye).norm() / pixel_;
    const DepthImage image = renderPoints(points_, 0.9F * pixel_, camera);
    return hiddenShare(image) + kPerGap * gapShare(image);
  }

 private:
  // A steep surface hides a little of itself.
  float hiddenShare(const DepthImage& image) const {
    constexpr float kBehind = 4;  // In pixels.
    constexpr float kPerOutside = 0.5F;
    const Camera& camera = image.camera;
    const Eigen::Isometry3f pose(camera.camera_from_shape.matrix().cast<float>());
    float hidden = 0;
    for (const Eigen::Vector3f& point : points_) {
      const Eigen::Vector3f seen = pose * point;
      const Eigen::Array2i at = (camera.project(seen).array().max(-2).min(1e4F) + 2.5F).cast<int>();
      const float front = seen.z() > 0 ? image.at(at.x() - 2, at.y() - 2) : DepthImage::kEmpty;
      const float behind = std::min((seen.z() - front) / (kBehind * pixel_), 1.F);
      hidden += front == DepthImage::kEmpty ? kPerOutside : behind * behind * behind * behind;
    }
    return hidden / static_cast<float>(points_.size());
  }

  static float gapShare(const DepthImage& image) {
    const int row = image.camera.width;
    const auto is_empty = [&](int i) { return image.depth[i] == DepthImage::kEmpty; };
    int filled = 1;
    int gaps = 0;
    for (int i = 2 * row; i + 2 * row < std::ssize(image.depth); ++i) {
      if (is_empty(i))
        continue;
      ++filled;
      for (const int step : {1, -1, row, -row})
        gaps += is_empty(i + step) && is_empty(i + 2 * step) ? 1 : 0;
    }
    return static_cast<float>(gaps) / static_cast<float>(filled);
  }

  Points points_;
  float pixel_;
  Eigen::Vector3f centre_;
  float radius_;
};

struct Place {
  Eigen::Vector3f eye;
  float cost;
};

Place cheapest(const ViewCost& cost, const Points& eyes) {
  std::vector<Place> places(eyes.size());
  parallelFor(eyes.size(), [&](std::size_t i) { places[i] = {eyes[i], cost(eyes[i])}; });
  return std::ranges::min(places, {}, &Place::cost);
}

// A pattern search over direction and range, with steps in radians.
Place descend(const ViewCost& cost, const Eigen::Vector3f& start,
              std::initializer_list<float> steps) {
  Place best{start, cost(start)};
  for (const float step : steps) {
    const Eigen::Vector3f arm = best.eye - cost.centre();
    const Eigen::Vector3f across = step * arm.norm() * arm.unitOrthogonal();
    const Eigen::Vector3f down = arm.normalized().cross(across);
    const float stretch = 1 + 3 * step;
    const Place next =
        cheapest(cost, {best.eye + across, best.eye - across, best.eye + down, best.eye - down,
                        cost.centre() + arm * stretch, cost.centre() + arm / stretch});
    best = next.cost < best.cost ? next : best;
  }
  return best;
}

}  // namespace

std::vector<Viewpoint> sceneViewpoints(const Points& points, const Points& claims) {
  constexpr std::size_t kFewestOfAScene = 100;
  constexpr float kStartingRange = 3;    // In the scene's radii.
  constexpr float kTrustInClaim = 1.3F;  // By so much may a claimed place cost more than the best.
  if (points.size() < kFewestOfAScene)
    return {};
  if (const std::optional<Eigen::Vector3f> eye = whereRaysMeet(points, claims))
    return {{*eye, true}};

  const ViewCost rough(points, 2000);
  const ViewCost fine(points, 12'000);
  if (!rough.hasSurface() || !fine.hasSurface())
    return {};
  Points eyes = sphereDirections(96);
  for (Eigen::Vector3f& eye : eyes)
    eye = rough.centre() + kStartingRange * rough.radius() * eye;
  const Eigen::Vector3f first = cheapest(rough, eyes).eye;
  // Seen from behind, a surface hides little more of itself than from the front.
  std::vector<Place> sides;
  for (const Eigen::Vector3f& start : {first, (2 * rough.centre() - first).eval()}) {
    const Place near = descend(rough, start, {0.2F, 0.2F, 0.15F, 0.1F, 0.1F});
    sides.push_back(descend(fine, near.eye, {0.2F, 0.14F, 0.1F, 0.07F, 0.05F, 0.03F}));
  }
  std::ranges::sort(sides, {}, &Place::cost);
  if (!claims.empty()) {
    if (const Place claimed = cheapest(fine, claims); claimed.cost < kTrustInClaim * sides[0].cost)
      sides.insert(sides.begin(), claimed);
  }
  return sides |
         std::views::transform([](const Place& place) { return Viewpoint{place.eye, false}; }) |
         std::ranges::to<std::vector>();
}

Points claimedViewpoints(const Shape& cloud) {
  const auto in_frame = [&](const Eigen::Vector3d& place) -> Eigen::Vector3f {
    return ((place - cloud.origin) * cloud.unit.value_or(1)).cast<float>();
  };
  Points claims{in_frame(Eigen::Vector3d::Zero())};
  if (cloud.sensor)
    claims.push_back(in_frame(cloud.sensor->translation()));
  return claims;
}

Pose findSensor(const Shape& cloud) {
  const Shape working = scenePoints(cloud);
  const Points claims = claimedViewpoints(working);
  Pose sensor = cloud.sensor.value_or(Pose::Identity());
  if (working.points.empty())
    return sensor;
  const Eigen::Vector3f eye = whereRaysMeet(working.points, claims).value_or(claims.back());
  if (eye != claims.back()) {
    sensor = Pose::Identity();
    sensor.translation() = working.origin + eye.cast<double>() / working.unit.value_or(1);
  }
  Eigen::Vector3d sight = Eigen::Vector3d::Zero();
  for (const Eigen::Vector3f& point : working.points)
    sight += (point - eye).normalized().cast<double>();
  // A camera's own frame has an axis along the line of sight, though not always z.
  if (std::ranges::contains(claims, eye)) {
    Eigen::Vector3d along = sensor.linear().transpose() * sight;
    along.z() *= 1.5;  // The usual one wins where the points lie far to a side.
    int axis = 0;
    along.cwiseAbs().maxCoeff(&axis);
    sight = along[axis] * sensor.linear().col(axis);
  }
  sensor.linear() = Eigen::Quaterniond::FromTwoVectors(Eigen::Vector3d::UnitZ(), sight).matrix();
  return sensor;
}

}  // namespace shapeseek
