#include "scenes.h"

#include "captures.h"
#include "geometry/measured_points.h"
#include "geometry/scene_viewpoint.h"
#include "geometry/smooth_noise.h"

namespace shapeseek::train {
namespace {

using enum SceneLayout;

// Who is in a scene.
struct Cast {
  std::vector<const Item*> shown;
  std::vector<const Item*> stored;
  std::vector<const Item*> unknown;
};

// Whether an item would be met in such a scene.
bool suits(const Item& item, SceneLayout layout) {
  const Eigen::Vector3d sides = boundingBox(item.object).sizes();
  if (layout == kFlat)
    return sides.minCoeff() < 0.13 * sides.maxCoeff();
  return layout != kStack || item.is_package;
}

// As in cut-outs, rough models mostly go with poor sensors.
const Item* drawItem(const Catalogue& catalogue, SceneLayout layout, bool is_biased,
                     Random& random) {
  const std::vector<Item>& items = catalogue.items();
  const Item* item = nullptr;
  for (int attempt = 0; attempt < 100; ++attempt) {
    item = &items[random.below(items.size())];
    if (suits(*item, layout) && (item->is_exact != is_biased || random.uniform() < 0.4F))
      break;
  }
  return item;
}

// Copies of one item, perhaps with its siblings among them.
Cast drawCopies(const Catalogue& catalogue, const Item& item, std::size_t count, bool is_biased,
                Random& random) {
  std::vector<const Item*> kinds{&item};
  const bool is_mixed = random.uniform() < (is_biased ? 0.12F : 0.45F);
  for (const Item& other : catalogue.items()) {
    if (is_mixed && other.family == item.family && &other != &item && kinds.size() < 3)
      kinds.push_back(&other);
  }
  Cast cast;
  for (const Item* kind : kinds)
    (random.uniform() < (kind == &item ? 0.72F : 0.5F) ? cast.stored : cast.unknown)
        .push_back(kind);
  while (cast.shown.size() < count)
    cast.shown.push_back(kinds[random.below(kinds.size())]);
  return cast;
}

Cast drawCast(const Catalogue& catalogue, SceneLayout layout, bool is_biased, Random& random) {
  const auto count = static_cast<std::size_t>(layout == kHand  ? 1
                                              : layout == kBin ? random.logUniform(4, 30)
                                                               : random.uniform(3, 11));
  const auto any = [&] { return drawItem(catalogue, layout, is_biased, random); };
  if (random.uniform() < (layout == kBin || layout == kStack ? 0.9F
                          : layout == kFlat                  ? 0.3F
                                                             : 0.05F))
    return drawCopies(catalogue, *any(), count, is_biased, random);
  const float unknown_share = random.uniform(0, layout == kRoom ? 0.8F : 0.4F);
  Cast cast;
  while (cast.shown.size() < count) {
    cast.shown.push_back(any());
    (random.uniform() < unknown_share ? cast.unknown : cast.stored).push_back(cast.shown.back());
  }
  return cast;
}

SensorFaults drawSceneFaults(bool is_biased, float pixel, Random& random) {
  SensorFaults faults = drawFaults(is_biased, pixel, random);
  faults.ring_step = 1;
  faults.hidden_share = std::max(random.uniform(-1, 0.4F), 0.F);  // A crop cuts objects too.
  if (!is_biased) {  // An industrial camera has shadows, and holes on shiny parts.
    faults.noise *= random.logUniform(0.3F, 1);
    faults.shadow_angle = std::max(random.uniform(-0.15F, 0.35F), 0.F);
    faults.hole_share = std::max(random.uniform(-0.45F, 0.35F), 0.F);
    faults.hole_width = random.logUniform(5, 25);
    return faults;
  }
  // With no mask to clip them, outlines are as often swollen as eaten.
  faults.overrun *= random.uniform(0, 1.6F);
  faults.swelling = random.uniform(0.7F, 1.5F) * faults.swelling + random.uniform(-0.5F, 1.5F);
  faults.raggedness += random.uniform(0, 1);
  faults.bias *= random.uniform(1, 1.6F);
  faults.shadow_angle *= random.uniform(0.7F, 1.6F);
  if (random.uniform() < 0.22F) {  // A filter melts objects into their surroundings.
    faults.blur = random.uniform(2, 5);
    faults.blurred_step = pixel * random.logUniform(20, 100);
    faults.noise *= 0.4F;
    faults.depth_step *= 0.4F;
    faults.shadow_angle *= random.uniform();
  }
  return faults;
}

// No real background is flat and whole: it has cloth, cables and ripples, and dark or distant parts
// that return nothing.
void roughenBackground(Scene& scene, Random& random) {
  const auto width = static_cast<int>(scene.cloud.width);
  const Camera frame{width, static_cast<int>(scene.cloud.points.size()) / width};
  const float grain = random.logUniform(8, 50);  // In pixels.
  const SmoothNoise relief(frame, grain, random);
  const SmoothNoise patches(frame, 150, random);
  const SmoothNoise darkness(frame, random.logUniform(8, 40), random);
  const float height = grain * random.logUniform(0.03F, 0.4F) / static_cast<float>(width);
  const float darkest = random.uniform(0, 3);
  for (int i = 0; i < std::ssize(scene.labels); ++i) {
    const auto [v, u] = std::div(i, width);
    const float patch = patches.at(u, v);
    if (scene.labels[i] == 0) {
      scene.cloud.points[i] *= darkness.at(u, v) - patch > darkest
                                   ? std::numeric_limits<float>::quiet_NaN()
                                   : 1 + height * std::clamp(patch, 0.15F, 1.F) * relief.at(u, v);
    }
  }
}

// A rough drawing's object differs from it by more than a well made part does.
std::vector<Shape> meshesOf(const Cast& cast, bool is_biased, Random& random) {
  const float error = is_biased ? random.uniform(0, 0.025F) : 0;
  const std::uint64_t seed = random.bits();
  std::vector<Shape> meshes;
  for (const Item* item : cast.shown) {
    Random of_item(seed, item->family);
    const Eigen::Array3f errors{of_item.normal(), of_item.normal(), of_item.normal()};
    for (Eigen::Vector3f& point : meshes.emplace_back(item->object).points)
      point.array() *= 1 + error * errors;
  }
  return meshes;
}

// A pipeline may have taken the table and the room away.
void dropBackground(Scene& scene) {
  for (const auto& [point, label] : std::views::zip(scene.cloud.points, scene.labels)) {
    if (label == 0)
      point.setConstant(std::numeric_limits<float>::quiet_NaN());
  }
}

SceneOptions drawOptions(bool is_biased, Random& random) {
  constexpr std::array kLayouts{kTable, kCrowdedTable, kCrowdedTable, kCrowdedTable, kRoom,  kRoom,
                                kRoom,  kRoom,         kBin,          kBin,          kBin,   kBin,
                                kBin,   kBin,          kFlat,         kFlat,         kStack, kStack,
                                kHeap,  kHand,         kHand,         kHand};
  SceneOptions options;
  options.layout = kLayouts[random.below(kLayouts.size())];
  options.seed = random.bits();
  options.camera.fx = options.camera.fy =
      random.logUniform(500, options.layout == kRoom ? 900 : 1500);
  options.pixels = random.logUniform(55, 220);
  options.faults_for = [is_biased, of_sensor = Random(random.bits())](float pixel) mutable {
    return drawSceneFaults(is_biased, pixel, of_sensor);
  };
  return options;
}

}  // namespace

std::optional<DrawnScene> drawScene(const Catalogue& catalogue, Random& random) {
  const bool is_biased = random.uniform() < 0.7F;
  const SceneOptions options = drawOptions(is_biased, random);
  const Cast cast = drawCast(catalogue, options.layout, is_biased, random);
  Scene scene = makeScene(meshesOf(cast, is_biased, random), options);
  if (const float way = random.uniform(); way < 0.12F)
    dropBackground(scene);
  else if (is_biased && way < 0.6F)
    roughenBackground(scene, random);
  const auto size = static_cast<float>(boundingBox(cast.shown[0]->object).diagonal().norm());
  const Pose motion = deliver(scene.cloud, std::min(size / 40, 0.004F), random);
  const Shape cloud = scenePoints(scene.cloud);
  const std::vector<Viewpoint> viewpoints = sceneViewpoints(cloud.points, claimedViewpoints(cloud));
  if (viewpoints.empty())
    return std::nullopt;
  DrawnScene drawn{{cloud.points, viewpoints[0]}, {}, {}, is_biased};
  if (drawn.view.levels.empty())
    return std::nullopt;

  const StoredModels& models = catalogue.identifier().stages().models;
  const float count = random.logUniform(random.uniform() < 0.15F ? 1 : 10, 60);
  // Those who must tell near siblings apart buy well calibrated sensors.
  drawn.admitted = models.admittedBy(catalogue.drawDatabase(
      cast.stored, cast.unknown, count, is_biased ? 0.05F : 0.3F, 2.5F, Random(random.bits())));
  for (const auto& [item, object] : std::views::zip(cast.shown, scene.objects)) {
    Hypothesis placed = models.hypothesisOf({item->name, motion * object.scene_from_model}, cloud);
    placed.model_from_scan = placed.model_from_scan * drawn.view.camera_from_scene.inverse();
    drawn.truths.push_back(
        {placed, (is_biased ? kBiasedLeeway : 0.04F) * models.dense(placed.model)->radius()});
  }
  return drawn;
}

}  // namespace shapeseek::train
