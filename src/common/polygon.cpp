#include <shapeseek/common/error.h>
#include <shapeseek/common/polygon.h>

#include <algorithm>
#include <format>
#include <numeric>

namespace shapeseek {
namespace {

using CornerLoop = std::vector<std::uint32_t>;

// Corners are mirrored where needed, so that the inside is always to the left of an edge.
class EarClipper {
 public:
  EarClipper(const Outline& outline, const std::vector<Outline>& holes)
      : mirror_(signedArea(outline) < 0 ? -1 : 1), loop_(addLoop(outline)) {
    for (const Outline& hole : holes) {
      holes_.push_back(addLoop(hole));
      if (signedArea(hole) * mirror_ > 0)
        std::reverse(holes_.back().begin(), holes_.back().end());
    }
    // From right to left, the rightmost corner of a hole always sees the loop built so far.
    const auto is_left_of = [&](auto a, auto b) { return corners_[a].x() < corners_[b].x(); };
    for (CornerLoop& hole : holes_)
      std::rotate(hole.begin(), std::max_element(hole.begin(), hole.end(), is_left_of), hole.end());
    std::stable_sort(holes_.begin(), holes_.end(),
                     [&](const auto& a, const auto& b) { return is_left_of(a[0], b[0]); });
    for (; !holes_.empty(); holes_.pop_back())
      bridgeTo(holes_.back());
  }

  std::vector<Triangle> clip() {
    CornerLoop reflex;  // Only such a corner can be the first to reach into an ear.
    for (std::size_t i = 0; i < loop_.size(); ++i) {
      if (turn(before(i), loop_[i], after(i)) <= 0)
        reflex.push_back(loop_[i]);
    }
    CornerLoop next(loop_.size());
    std::iota(next.begin(), next.end(), 1);
    next.back() = 0;
    std::vector<Triangle> triangles;
    std::size_t misses = 0;
    // Bounds the time that a tangled loop takes. Between round holes, ears are few and far apart.
    std::size_t patience = 16 * loop_.size() + 200'000;
    for (std::size_t at = 0, left = loop_.size(); left > 2;) {
      const Triangle ear{loop_[at], loop_[next[at]], loop_[next[next[at]]]};
      if (left == 3 || misses > left || patience == 0 || isEar(ear, reflex)) {
        triangles.push_back(ear);
        next[at] = next[next[at]];
        --left;
        misses = 0;
      } else {
        ++misses;
        --patience;
      }
      at = next[at];
    }
    return triangles;
  }

 private:
  CornerLoop addLoop(const Outline& outline) {
    CornerLoop loop(outline.size());
    std::iota(loop.begin(), loop.end(), corners_.size());
    for (const auto& corner : outline)
      corners_.emplace_back(corner.x(), mirror_ * corner.y());
    return loop;
  }

  std::uint32_t before(std::size_t i) const { return loop_[(i == 0 ? loop_.size() : i) - 1]; }
  std::uint32_t after(std::size_t i) const { return loop_[(i + 1) % loop_.size()]; }

  // Positive if c is to the left of the line from a to b.
  double turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    const Eigen::Vector2d u = corners_[b] - corners_[a];
    const Eigen::Vector2d v = corners_[c] - corners_[a];
    return u.x() * v.y() - u.y() * v.x();
  }

  bool isEar(const Triangle& ear, const CornerLoop& reflex) const {
    const auto intrudes = [&](std::uint32_t p) {
      return turn(ear[2], ear[0], p) >= 0 && turn(ear[0], ear[1], p) >= 0 &&
             turn(ear[1], ear[2], p) >= 0 && corners_[p] != corners_[ear[0]] &&
             corners_[p] != corners_[ear[1]] && corners_[p] != corners_[ear[2]];
    };
    return turn(ear[0], ear[1], ear[2]) > 0 && std::none_of(reflex.begin(), reflex.end(), intrudes);
  }

  bool crosses(const CornerLoop& loop, std::uint32_t a, std::uint32_t b) const {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const std::uint32_t c = loop[i];
      const std::uint32_t d = loop[(i + 1) % loop.size()];
      if (c != b && d != b && turn(a, b, c) * turn(a, b, d) <= 0 &&
          turn(c, d, a) * turn(c, d, b) < 0)
        return true;
    }
    return false;
  }

  // Joins a hole to the loop by two edges to the nearest corner that its first corner sees.
  void bridgeTo(CornerLoop hole) {
    const std::uint32_t from = hole[0];
    std::size_t best = 0;
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < loop_.size(); ++i) {
      const Eigen::Vector2d step = corners_[loop_[i]] - corners_[from];
      if (step.x() < 0 || step.squaredNorm() >= nearest)
        continue;
      const bool inside_last = turn(before(i), loop_[i], from) > 0;
      const bool inside_next = turn(loop_[i], after(i), from) > 0;
      const bool faces_hole = turn(before(i), loop_[i], after(i)) > 0 ? inside_last && inside_next
                                                                      : inside_last || inside_next;
      if (faces_hole && !crosses(loop_, from, loop_[i])) {
        best = i;
        nearest = step.squaredNorm();
      }
    }
    hole.insert(hole.end(), {from, loop_[best]});
    loop_.insert(loop_.begin() + static_cast<std::ptrdiff_t>(best) + 1, hole.begin(), hole.end());
  }

  double mirror_;
  Outline corners_;
  CornerLoop loop_;
  std::vector<CornerLoop> holes_;
};

}  // namespace

double signedArea(const Outline& outline) {
  double twice = 0;
  for (std::size_t i = 2; i < outline.size(); ++i) {
    const Eigen::Vector2d u = outline[i - 1] - outline[0];
    const Eigen::Vector2d v = outline[i] - outline[0];
    twice += u.x() * v.y() - u.y() * v.x();
  }
  return twice / 2;
}

std::vector<Triangle> triangulate(const Outline& outline, const std::vector<Outline>& holes) {
  return outline.size() < 3 ? std::vector<Triangle>() : EarClipper(outline, holes).clip();
}

void mendConcaveFan(const Points& points, Triangle* triangles, std::size_t count) {
  constexpr std::size_t kMostConcaveCorners = 10'000;  // Splitting takes quadratic time.
  const auto normal_of = [&](const Triangle& t) -> Eigen::Vector3d {
    const Eigen::Vector3d corner = points[t[0]].cast<double>();
    return (points[t[1]].cast<double>() - corner).cross(points[t[2]].cast<double>() - corner);
  };
  Eigen::Vector3d normal = Eigen::Vector3d::Zero();
  for (std::size_t i = 0; i < count; ++i)
    normal += normal_of(triangles[i]);
  if (std::none_of(triangles, triangles + count,
                   [&](const Triangle& t) { return normal_of(t).dot(normal) < 0; }))
    return;
  if (count + 2 > kMostConcaveCorners) {
    throw InputError(std::format("a concave face has more than {} corners; export it as triangles",
                                 kMostConcaveCorners));
  }
  std::vector<std::uint32_t> corners{triangles[0][0], triangles[0][1]};
  for (std::size_t i = 0; i < count; ++i)
    corners.push_back(triangles[i][2]);
  Eigen::Index up = 0;
  normal.cwiseAbs().maxCoeff(&up);
  Outline outline;
  for (const std::uint32_t corner : corners)
    outline.emplace_back(points[corner][(up + 1) % 3], points[corner][(up + 2) % 3]);
  for (const Triangle& t : triangulate(outline))
    *triangles++ = {corners[t[0]], corners[t[1]], corners[t[2]]};
}

}  // namespace shapeseek
