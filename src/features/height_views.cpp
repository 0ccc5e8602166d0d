#include "features/height_views.h"

#include <shapeseek/common/error.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/sampling.h>

#include <Eigen/Eigenvalues>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "features/height_views.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Keeps each pixel's highest point in `front` and its lowest, mirrored, in `back`. `transform`
// holds three rows of four. Points in the image's margin all go to pixel 0.
void splatHeights(const std::array<std::vector<float>, 3>& coordinates, const float* transform,
                  float* front, float* back) {
  constexpr hn::CappedTag<float, 16> kTag;
  constexpr hn::RebindToSigned<decltype(kTag)> kInts;
  constexpr std::size_t kBlock = 256;
  constexpr float kSide = HeightView::kSide;
  constexpr float kMargin = 3;
  std::int32_t pixels[kBlock];
  float heights[kBlock];
  for (std::size_t first = 0; first < coordinates[0].size(); first += kBlock) {
    const std::size_t count = std::min(kBlock, coordinates[0].size() - first);
    for (std::size_t i = 0; i < count; i += hn::Lanes(kTag)) {
      hn::Vec<decltype(kTag)> image[3];
      for (int row = 0; row < 3; ++row) {
        image[row] = hn::Set(kTag, transform[4 * row + 3]);
        for (int axis = 0; axis < 3; ++axis) {
          image[row] = hn::MulAdd(hn::Set(kTag, transform[4 * row + axis]),
                                  hn::LoadU(kTag, &coordinates[axis][first + i]), image[row]);
        }
      }
      const auto inside =
          hn::And(hn::Ge(hn::Min(image[0], image[1]), hn::Set(kTag, kMargin)),
                  hn::Lt(hn::Max(image[0], image[1]), hn::Set(kTag, kSide - kMargin)));
      const auto pixel = hn::MulAdd(hn::Floor(image[1]), hn::Set(kTag, kSide), hn::Floor(image[0]));
      hn::StoreU(hn::ConvertTo(kInts, hn::IfThenElseZero(inside, pixel)), kInts, pixels + i);
      hn::StoreU(image[2], kTag, heights + i);
    }
    for (std::size_t i = 0; i < count; ++i) {
      front[pixels[i]] = std::max(front[pixels[i]], heights[i]);
      back[pixels[i]] = std::max(back[pixels[i]], 2 * HeightView::kCentreHeight - heights[i]);
    }
  }
  front[0] = back[0] = 0;
}

// Morphological closing with a square of `steps` + 1 pixels, which fills the gaps between points.
void closeHeightGaps(float* HWY_RESTRICT image, int steps) {
  constexpr int kSide = HeightView::kSide;
  constexpr int kPixels = kSide * kSide;
  float across[kPixels] = {};
  const auto pass = [&](int way, const auto& pick) HWY_ATTR {
    for (int i = kSide; i < kPixels - kSide; ++i)
      across[i] = pick(image[i], image[i + way]);
    for (int i = kSide; i < kPixels - kSide; ++i)
      image[i] = pick(across[i], across[i + way * kSide]);
  };
  for (int step = 0; step < steps; ++step)
    pass(step % 2 == 0 ? -1 : 1, [](float a, float b) HWY_ATTR { return a > b ? a : b; });
  for (int step = 0; step < steps; ++step)
    pass(step % 2 == 0 ? 1 : -1, [](float a, float b) HWY_ATTR { return a < b ? a : b; });
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(splatHeights);
HWY_EXPORT(closeHeightGaps);

namespace {

// About three points for each pixel that a plain shape covers.
constexpr std::size_t kPaintedPoints = 24000;
// Half the image's side, in root mean square radii of the silhouette. Less cuts off thin tips.
constexpr float kImageReach = 2.1F;
// Gaps this many point spacings wide are closed. More also closes true gaps.
constexpr float kClosedSpacings = 2.2F;
constexpr int kMostClosingSteps = 6;

// The measured points, which show more detail than the surface's, without those that it left out as
// strays.
Points pointsAlongSurface(const Surface& surface) {
  constexpr int kCells = 64;
  const float cell = std::max(2 * surface.spacing, 2 * surface.radius / (kCells - 4));
  const auto cell_of = [&](const Eigen::Vector3f& point, float shift) -> int {
    const Eigen::Array3f at = (point - surface.centre).array() / cell + (kCells / 2.F + shift);
    return at.max(0)
        .min(kCells - 1)
        .cast<int>()
        .matrix()
        .dot(Eigen::Vector3i(1, kCells, kCells * kCells));
  };
  std::vector<bool> is_near(std::size_t{kCells} * kCells * kCells);
  for (const Eigen::Vector3f& point : surface.points) {
    const int lowest = cell_of(point, -0.5F);
    for (int corner = 0; corner < 8; ++corner)
      is_near[lowest + corner % 2 + (corner / 2 % 2 + corner / 4 * kCells) * kCells] = true;
  }
  Random random(0);
  Points kept;
  for (const Eigen::Vector3f& point : thinnedTo(surface.shape->points, kPaintedPoints, random)) {
    if (point.allFinite() && is_near[cell_of(point, 0)])
      kept.push_back(point);
  }
  return kept.size() < surface.points.size() ? surface.points : kept;
}

struct SilhouetteMoments {
  Eigen::Vector2f mean;
  Eigen::Matrix2f covariance;
};

// Of the shadow that points of the unit ball cast, on a coarse grid.
SilhouetteMoments silhouetteMoments(const Points& points, const Eigen::Matrix3f& frame) {
  constexpr int kCells = 32;
  constexpr float kCellsPerUnit = 15;
  constexpr std::size_t kEnoughPoints = 3000;
  std::array<bool, std::size_t{kCells} * kCells> is_covered{};
  const Eigen::Vector3f across = kCellsPerUnit * frame.row(0);
  const Eigen::Vector3f down = kCellsPerUnit * frame.row(1);
  for (std::size_t i = 0; i < points.size(); i += 1 + points.size() / kEnoughPoints) {
    is_covered[static_cast<int>(down.dot(points[i]) + kCells / 2.F) * kCells +
               static_cast<int>(across.dot(points[i]) + kCells / 2.F)] = true;
  }
  Eigen::Matrix3f sums = Eigen::Matrix3f::Zero();
  for (int y = 0; y < kCells; ++y) {
    for (int x = 0; x < kCells; ++x) {
      if (!is_covered[y * kCells + x])
        continue;
      const Eigen::Vector3f at((static_cast<float>(x) - (kCells - 1) / 2.F) / kCellsPerUnit,
                               (static_cast<float>(y) - (kCells - 1) / 2.F) / kCellsPerUnit, 1);
      sums += at * at.transpose();
    }
  }
  sums /= sums(2, 2);
  const Eigen::Vector2f mean = sums.topRightCorner<2, 1>();
  constexpr float kCellVariance = 1 / (12 * kCellsPerUnit * kCellsPerUnit);
  return {mean, sums.topLeftCorner<2, 2>() - mean * mean.transpose() +
                    kCellVariance * Eigen::Matrix2f::Identity()};
}

}  // namespace

ViewPainter::ViewPainter(const Surface& surface) {
  if (surface.shape && surface.shape->isMesh()) {
    Random random(0);
    MeshSample sample = sampleMesh(*surface.shape, kPaintedPoints, random);
    points_ = std::move(sample.points);
    spacing_ = std::sqrt(sample.area / kPaintedPoints);
  } else {
    points_ = surface.shape ? pointsAlongSurface(surface) : surface.points;
    spacing_ = estimateSpacing(points_);
  }
  Eigen::Vector3d sum = Eigen::Vector3d::Zero();
  for (const Eigen::Vector3f& point : points_)
    sum += point.cast<double>();
  centre_ = (sum / points_.size()).cast<float>();
  for (const Eigen::Vector3f& point : points_)
    radius_ = std::max(radius_, (point - centre_).norm());
  if (!(radius_ > 0))
    throw InputError("the shape has no extent, so there is nothing to draw");
  spacing_ /= radius_;
  for (Eigen::Vector3f& point : points_)
    point = (point - centre_) / radius_;
  for (int axis = 0; axis < 3; ++axis) {
    coordinates_[axis].assign(hwy::RoundUpTo(points_.size(), 16), points_[0][axis]);
    for (std::size_t i = 0; i < points_.size(); ++i)
      coordinates_[axis][i] = points_[i][axis];
  }
}

Eigen::Matrix3f ViewPainter::principalAxes() const {
  Eigen::Matrix3f scatter = Eigen::Matrix3f::Zero();
  for (const Eigen::Vector3f& point : points_)
    scatter += point * point.transpose();
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
  const Eigen::Matrix3f axes =
      solver.computeDirect(scatter.cast<double>()).eigenvectors().rowwise().reverse().cast<float>();
  Eigen::Array3f skew = Eigen::Array3f::Zero();
  for (const Eigen::Vector3f& point : points_)
    skew += (axes.transpose() * point).array().cube();
  return axes * (skew < 0).select(-1.F, Eigen::Array3f::Ones()).matrix().asDiagonal();
}

std::array<HeightView, 2> ViewPainter::draw(const Eigen::Matrix3f& frame) const {
  // Stretching goes half the way to a round silhouette: that forgives proportions, yet keeps them.
  const SilhouetteMoments silhouette = silhouetteMoments(points_, frame);
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix2f> solver;
  solver.computeDirect(silhouette.covariance);
  const Eigen::Array2f extent = solver.eigenvalues().array().max(0).sqrt();
  Eigen::Array2f zoom = (extent + 0.1F * extent[1]).sqrt().inverse();
  zoom *= HeightView::kSide / (2 * kImageReach * (zoom * extent).matrix().norm());

  Eigen::Matrix3f stretch = std::sqrt(zoom.prod()) * Eigen::Matrix3f::Identity();
  stretch.topLeftCorner<2, 2>() =
      solver.eigenvectors() * zoom.matrix().asDiagonal() * solver.eigenvectors().transpose();
  Eigen::Matrix<float, 3, 4, Eigen::RowMajor> image_from_ball;
  image_from_ball.leftCols<3>() = stretch * frame;
  image_from_ball.col(3) << Eigen::Vector2f::Constant(HeightView::kSide / 2.F) -
                                stretch.topLeftCorner<2, 2>() * silhouette.mean,
      HeightView::kCentreHeight;

  std::array<HeightView, 2> views;
  auto& [front, back] = views;
  front.heights.resize(std::size_t{HeightView::kSide} * HeightView::kSide);
  back.heights = front.heights;
  HWY_DYNAMIC_DISPATCH(splatHeights)
  (coordinates_, image_from_ball.data(), front.heights.data(), back.heights.data());
  const float gap = std::clamp<float>(kClosedSpacings * spacing_ * zoom[0], 1, kMostClosingSteps);
  for (HeightView& view : views)
    HWY_DYNAMIC_DISPATCH(closeHeightGaps)(view.heights.data(), static_cast<int>(std::lround(gap)));

  const Eigen::Matrix3f unstretch = radius_ * image_from_ball.leftCols<3>().inverse();
  front.surface_from_image.matrix() << unstretch, centre_ - unstretch * image_from_ball.col(3);
  back.surface_from_image = front.surface_from_image *
                            Eigen::Translation3f(0, 0, 2 * HeightView::kCentreHeight) *
                            Eigen::Scaling(1.F, 1.F, -1.F);
  return views;
}

}  // namespace shapeseek
#endif
