#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/features/surf_3d.h>
#include <format>

#include <Eigen/Eigenvalues>

#include "features/box_filters.h"

namespace shapeseek {
namespace {

constexpr std::size_t kSurfScalesPerOctave = 2;
constexpr float kSurfFloor = 1e-3F;  // Maxima below this share of a scale's highest are noise.
constexpr int kSurfCells = 3;        // Along each side of the window.
constexpr int kSurfSamples = 3;      // Along each side of a cell.
constexpr std::size_t kSurfLength = std::size_t{6} * kSurfCells * kSurfCells * kSurfCells;

struct SurfKeypoint {
  Eigen::Vector3f place;  // In voxels of its scale.
  float strength;
  std::size_t scale;
};

// The responses at one voxel size.
class SurfScale {
 public:
  SurfScale() = default;

  SurfScale(const Points& points, float voxel) : voxel_(voxel) {
    const BoxFilters filters(points, voxel);
    origin_ = filters.origin();
    saliency_ = filters.saliency();
    const std::array<VoxelField, 3> along{filters.haar(0), filters.haar(1), filters.haar(2)};
    haar_.resize(saliency_.values.size());
    for (std::size_t i = 0; i < haar_.size(); ++i)
      haar_[i] = {along[0].values[i], along[1].values[i], along[2].values[i], 0};
  }

  Eigen::Vector3f position(const Eigen::Vector3f& place) const { return origin_ + voxel_ * place; }

  std::vector<SurfKeypoint> maxima(std::size_t scale) const {
    // Points in a voxel go with its area, and the determinant with their cube.
    const float per_area = std::pow(voxel_, -6.F);
    const float floor =
        kSurfFloor * *std::max_element(saliency_.values.begin(), saliency_.values.end());
    std::vector<SurfKeypoint> found;
    for (int z = 1; z + 1 < saliency_.size.z(); ++z) {
      for (int y = 1; y + 1 < saliency_.size.y(); ++y) {
        for (int x = 1; x + 1 < saliency_.size.x(); ++x) {
          const float* value = &saliency_.values[saliency_.index(x, y, z)];
          if (*value > floor && isPeak(value))
            found.push_back({Eigen::Vector3i(x, y, z).cast<float>() + peakShift(value),
                             *value * per_area, scale});
        }
      }
    }
    return found;
  }

  // The Haar responses between voxels, by trilinear interpolation.
  Eigen::Vector3f gradient(const Eigen::Vector3f& place) const {
    if ((place.array() < 0).any() || (place.array() >= (saliency_.size - 1).cast<float>()).any())
      return Eigen::Vector3f::Zero();
    const Eigen::Vector3i low = place.cast<int>();
    const Eigen::Vector3f t = place - low.cast<float>();
    const auto along_x = [&](int y, int z) -> Eigen::Vector4f {
      const Eigen::Vector4f* at = &haar_[saliency_.index(low.x(), low.y() + y, low.z() + z)];
      return at[0] + t.x() * (at[1] - at[0]);
    };
    const Eigen::Vector4f near = (1 - t.y()) * along_x(0, 0) + t.y() * along_x(1, 0);
    const Eigen::Vector4f far = (1 - t.y()) * along_x(0, 1) + t.y() * along_x(1, 1);
    const Eigen::Vector4f between = near + t.z() * (far - near);
    return between.head<3>();
  }

 private:
  bool isPeak(const float* value) const {
    for (int z = -1; z <= 1; ++z) {
      for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
          if (value[saliency_.index(x, y, z)] > *value)
            return false;
        }
      }
    }
    return true;
  }

  // To the top of a parabola along each axis.
  Eigen::Vector3f peakShift(const float* value) const {
    Eigen::Vector3f shift;
    for (int axis = 0; axis < 3; ++axis) {
      const std::ptrdiff_t step = saliency_.index(int(axis == 0), int(axis == 1), int(axis == 2));
      const float bend = 2 * *value - value[step] - value[-step];
      shift[axis] = bend > 0 ? (value[step] - value[-step]) / (2 * bend) : 0;
    }
    return shift;
  }

  float voxel_ = 0;
  Eigen::Vector3f origin_ = Eigen::Vector3f::Zero();
  VoxelField saliency_;
  std::vector<Eigen::Vector4f> haar_;
};

// Calls visit(cell, offset) for each sample of a window of side 1.
template <typename Visit>
void forEachLatticePoint(const Visit& visit) {
  constexpr int kCount = kSurfCells * kSurfSamples;
  for (int z = 0; z < kCount; ++z) {
    for (int y = 0; y < kCount; ++y) {
      for (int x = 0; x < kCount; ++x) {
        const Eigen::Array3i sample(x, y, z);
        const Eigen::Array3i cell = sample / kSurfSamples;
        visit(cell.x() + kSurfCells * (cell.y() + kSurfCells * cell.z()),
              Eigen::Vector3f((sample.cast<float>() + 0.5F) / kCount - 0.5F));
      }
    }
  }
}

// The principal axes of the responses in the window's ball, each pointing to the side with more.
Eigen::Matrix3f surfFrame(const SurfScale& scale, const Eigen::Vector3f& place, float window) {
  Eigen::Matrix3f tensor = Eigen::Matrix3f::Zero();
  Eigen::Vector3f side = Eigen::Vector3f::Zero();
  forEachLatticePoint([&](int /*cell*/, const Eigen::Vector3f& offset) {
    if (const float weight = 0.25F - offset.squaredNorm(); weight > 0) {
      const Eigen::Vector3f response = scale.gradient(place + window * offset);
      tensor += weight * response * response.transpose();
      side += weight * response.norm() * offset;
    }
  });
  Eigen::Matrix3f frame =
      Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f>().computeDirect(tensor).eigenvectors();
  for (int axis = 0; axis < 3; ++axis) {
    if (frame.col(axis).dot(side) < 0)
      frame.col(axis) *= -1;
  }
  return frame;
}

void describeWindow(const SurfScale& scale, const Eigen::Vector3f& place, float window,
                    float* sums) {
  const Eigen::Matrix3f frame = surfFrame(scale, place, window);
  Eigen::Map<Eigen::Matrix<float, 6, kSurfLength / 6>> cells(sums);
  forEachLatticePoint([&](int cell, const Eigen::Vector3f& offset) {
    const Eigen::Vector3f response =
        frame.transpose() * scale.gradient(place + window * (frame * offset));
    cells.col(cell).head<3>() += response.cwiseMax(0);
    cells.col(cell).tail<3>() -= response.cwiseMin(0);
  });
  cells = cells.cwiseSqrt();
  cells.normalize();
}

Eigen::Matrix3f principalAxes(const Surface& surface) {
  Eigen::Matrix3f scatter = Eigen::Matrix3f::Zero();
  for (const Eigen::Vector3f& point : surface.points) {
    const Eigen::Vector3f offset = (point - surface.centre) / surface.radius;
    scatter += offset * offset.transpose();
  }
  return Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f>()
      .computeDirect(scatter)
      .eigenvectors()
      .rowwise()
      .reverse();
}

}  // namespace

Surf3dDescriber::Surf3dDescriber(const Surf3dOptions& options) : options_(options) {
  if (options.resolution < 16 || options.resolution > 256)
    throw UsageError("3D SURF's resolution must lie between 16 and 256 voxels");
  if (options.octaves < 1 || options.octaves > 8 || options.keypoints == 0 || !(options.window > 0))
    throw UsageError("3D SURF needs 1 to 8 octaves, a keypoint and a positive window");
}

std::string Surf3dDescriber::name() const {
  return std::format("surf-3d/1(resolution={},octaves={},keypoints={},window={})",
                     options_.resolution, options_.octaves, options_.keypoints, options_.window);
}

Features Surf3dDescriber::describe(const Surface& surface) const {
  // Boxes are not round, so a grid along the shape's own axes repeats better. It is smaller too.
  const Eigen::Matrix3f axes = principalAxes(surface);
  Points points;
  for (const Eigen::Vector3f& point : surface.points)
    points.emplace_back(axes.transpose() * (point - surface.centre) / surface.radius);

  std::vector<SurfScale> scales(kSurfScalesPerOctave * options_.octaves);
  parallelFor(scales.size(), [&](std::size_t s) {
    scales[s] = SurfScale(
        points, std::exp2(float(s) / kSurfScalesPerOctave) * 2 / float(options_.resolution));
  });
  std::vector<SurfKeypoint> keypoints;
  for (std::size_t s = 0; s < scales.size(); ++s) {
    const std::vector<SurfKeypoint> found = scales[s].maxima(s);
    keypoints.insert(keypoints.end(), found.begin(), found.end());
  }
  std::vector<float> strengths;
  strengths.reserve(keypoints.size());
  for (const SurfKeypoint& keypoint : keypoints)
    strengths.push_back(keypoint.strength);
  const std::vector<std::size_t> chosen = largest(strengths, options_.keypoints);

  Features features{Points(chosen.size()), Matrix(chosen.size(), kSurfLength)};
  parallelFor(chosen.size(), [&](std::size_t i) {
    const SurfKeypoint& keypoint = keypoints[chosen[i]];
    const SurfScale& scale = scales[keypoint.scale];
    features.positions[i] =
        surface.centre + surface.radius * (axes * scale.position(keypoint.place));
    describeWindow(scale, keypoint.place, options_.window, features.descriptors.row(i));
  });
  return features;
}

}  // namespace shapeseek
