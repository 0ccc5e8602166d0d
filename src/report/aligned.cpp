#include <shapeseek/common/parallel.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/io/shape_file.h>
#include <shapeseek/report/aligned.h>

#include <cmath>
#include <limits>
#include <set>

namespace shapeseek {
namespace {

constexpr std::size_t kDistanceSamples = 100'000;
constexpr double kRedShare = 0.02;

void lowerToModel(const Shape& scan, const Shape& model, std::vector<float>& distances) {
  Random random(0);
  const MeshSample sample = model.isMesh() ? sampleMesh(model, kDistanceSamples, random)
                                           : MeshSample{model.points, {}, 0};
  // A sample stands for a patch of its plane this wide.
  const float reach = 2 * std::sqrt(sample.area / kDistanceSamples);
  const KdTree tree(sample.points);
  const Eigen::Vector3f shift = (scan.origin - model.origin).cast<float>();
  parallelBlocks(scan.points.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Eigen::Vector3f point = scan.points[i] + shift;
      if (!point.allFinite())
        continue;
      const auto [nearest, squared_distance] = tree.nearest(point);
      float distance = std::sqrt(squared_distance);
      if (model.isMesh()) {
        distance = std::max(distance - reach,
                            std::abs(sample.normals[nearest].dot(point - sample.points[nearest])));
      }
      distances[i] = std::min(distances[i], distance);
    }
  });
}

Color distanceColor(float share) {
  const Eigen::Vector3f blue(44, 123, 182);
  const Eigen::Vector3f yellow(255, 230, 120);
  const Eigen::Vector3f red(215, 25, 28);
  const Eigen::Vector3f mix =
      yellow + std::min(1.F, std::abs(2 * share - 1)) * ((share < 0.5F ? blue : red) - yellow);
  Color color{};
  std::copy(mix.begin(), mix.end(), color.begin());
  return color;
}

}  // namespace

Shape posedModel(const Snapshot& models, const Recognition& result) {
  return transformed(models.shapeOf(result.model), result.scan_from_model.value(), result.scale);
}

std::vector<std::string> distinctStems(const std::vector<std::string>& paths) {
  std::vector<std::string> stems;
  std::set<std::string> taken;
  for (const std::string& path : paths) {
    const std::string stem = std::filesystem::path(path).stem();
    std::string& name = stems.emplace_back(stem);
    for (std::size_t number = stems.size(); !taken.insert(name).second; ++number)
      name = stem + '-' + std::to_string(number);
  }
  return stems;
}

std::vector<float> distancesFromModels(const Shape& scan, const std::vector<Shape>& posed_models) {
  std::vector<float> distances(scan.points.size(), std::numeric_limits<float>::infinity());
  for (const Shape& model : posed_models)
    lowerToModel(scan, model, distances);
  return distances;
}

void writeAligned(const std::filesystem::path& stem, const Shape& scan,
                  const std::vector<Shape>& posed_models) {
  std::filesystem::create_directories(std::filesystem::absolute(stem).parent_path());
  double diagonal = 0;
  for (std::size_t i = 0; i < posed_models.size(); ++i) {
    const std::string number = posed_models.size() > 1 ? std::to_string(i + 1) : "";
    writeShape(stem.string() + ".model" + number + ".ply", posed_models[i]);
    diagonal = std::max(diagonal, boundingBox(posed_models[i]).diagonal().norm());
  }
  const Shape clean = cleaned(scan);
  WriteOptions options;
  for (const float distance : distancesFromModels(clean, posed_models))
    options.colors.push_back(distanceColor(distance / static_cast<float>(kRedShare * diagonal)));
  writeShape(stem.string() + ".scan.ply", clean, options);
}

}  // namespace shapeseek
