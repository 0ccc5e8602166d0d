#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/report/aligned.h>
#include <shapeseek/report/json.h>

#include "report/markup.h"
#include "report/pictures.h"

namespace shapeseek::html {
namespace {

// They keep a view to a few hundred kilobytes. Between so few points the model shows through.
constexpr std::size_t kObjectPoints = 6000;
constexpr std::size_t kScenePoints = 30'000;

// Corners are 16-bit, so a mesh with more points is shown as a cloud.
constexpr std::size_t kMostModelPoints = 65'536;

template <typename T>
Json packedJson(const std::vector<T>& values) {
  return base64({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

Shape thinnedCloud(const Shape& shape, std::size_t most) {
  Shape cloud;
  cloud.origin = shape.origin;
  Random random(0);
  if (shape.isMesh()) {
    cloud.points = sampleMesh(shape, most, random).points;
    return cloud;
  }
  const double share = static_cast<double>(most) / static_cast<double>(shape.points.size());
  for (const Eigen::Vector3f& point : shape.points) {
    if (random.uniform() < share)
      cloud.points.push_back(point);
  }
  return cloud;
}

// Points in the picture's axes as 16-bit numbers, which span a sphere around what matters.
class Quantizer {
 public:
  Quantizer(const std::vector<const Shape*>& framed, Attitude attitude)
      : attitude_(std::move(attitude)) {
    Eigen::AlignedBox3d box;
    for (const Shape* shape : framed)
      box.extend(boundingBox(*shape));
    centre_ = box.center();
    for (const Shape* shape : framed) {
      for (std::size_t i = 0; i < shape->points.size(); ++i)
        radius_ = std::max(radius_, 1.001 * (shape->position(i) - centre_).norm());
    }
  }

  // A point outside the sphere is left out.
  void add(const Eigen::Vector3d& point, std::vector<std::int16_t>& values) const {
    const Eigen::Vector3f turned = attitude_ * ((point - centre_) / radius_).cast<float>();
    for (int axis = 0; axis < 3 && turned.norm() < 1; ++axis)
      values.push_back(static_cast<std::int16_t>(turned[axis] * INT16_MAX));
  }

 private:
  Attitude attitude_;
  Eigen::Vector3d centre_;
  double radius_ = 0;
};

Json modelData(const Shape& model, const Quantizer& quantizer) {
  if (model.points.size() > kMostModelPoints)
    return modelData(thinnedCloud(model, kScenePoints), quantizer);
  std::vector<std::int16_t> points;
  for (std::size_t i = 0; i < model.points.size(); ++i)
    quantizer.add(model.position(i), points);
  std::vector<std::uint16_t> corners;
  for (const Triangle& triangle : model.triangles)
    corners.insert(corners.end(), triangle.begin(), triangle.end());
  return Json::object().add("points", packedJson(points)).add("corners", packedJson(corners));
}

}  // namespace

std::string sceneData(const Shape& scan, const SceneView& view, const Attitude& attitude) {
  const Shape cloud = thinnedCloud(cleaned(scan), view.is_cluttered ? kScenePoints : kObjectPoints);
  std::vector<const Shape*> framed;
  framed.reserve(view.models.size() + 1);
  for (const Shape& model : view.models)
    framed.push_back(&model);
  if (!view.is_cluttered || framed.empty())
    framed.push_back(&cloud);
  const Quantizer quantizer(framed, attitude);

  std::vector<std::int16_t> on;
  std::vector<std::int16_t> off;
  const std::vector<float> distances = distancesFromModels(cloud, view.models);
  for (std::size_t i = 0; i < cloud.points.size(); ++i)
    quantizer.add(cloud.position(i), distances[i] <= view.tolerance ? on : off);
  return Json::object()
      .add("cluttered", view.is_cluttered)
      .add("on", packedJson(on))
      .add("off", packedJson(off))
      .add("models", Json::array(view.models, [&](auto& m) { return modelData(m, quantizer); }))
      .text();
}

}  // namespace shapeseek::html
