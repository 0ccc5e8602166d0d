#pragma once

#include <shapeseek/synthetic/scenes.h>

#include <gtest/gtest.h>

#include "support/library.h"
#include "synthetic/solids.h"

namespace shapeseek::test {

/** A generated scene that knows the names of its objects. */
struct NamedScene : Scene {
  NamedScene(const std::vector<NewModel>& placed, const SceneOptions& options) {
    std::vector<Shape> meshes;
    for (const NewModel& model : placed) {
      names.push_back(model.name);
      meshes.push_back(model.shape);
    }
    static_cast<Scene&>(*this) = makeScene(meshes, options);
  }

  /** Takes the cloud to another frame, in which it states no sensor. */
  void move(const Pose& motion) {
    cloud = transformed(cloud, motion);
    cloud.sensor.reset();
    for (SceneObject& object : objects)
      object.scene_from_model = motion * object.scene_from_model;
  }

  /** The number of the object that a result is right about. */
  std::optional<std::size_t> objectOf(const Library& library, const Recognition& result) const {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (library.isRight(result, names[i], objects[i].scene_from_model))
        return i;
    }
    return std::nullopt;
  }

  /** Each result is another true object, and none is missed that is at least so visible. */
  void expectFound(const Library& library, const Detections& answer, float visible = 0.7F) const {
    std::vector<int> times_found(names.size());
    for (const Detection& result : answer.results) {
      const std::optional<std::size_t> object = objectOf(library, result);
      ASSERT_TRUE(object) << result.model << " at " << result.probability;
      ASSERT_EQ(++times_found[*object], 1);
    }
    for (std::size_t i = 0; i < names.size(); ++i)
      EXPECT_TRUE(times_found[i] == 1 || objects[i].visible < visible)
          << names[i] << ", number " << i;
  }

  std::vector<std::string> names;
};

/** Under a camera whose noise is a fifth of a pixel's width. */
inline SceneOptions industrial(SceneLayout layout, std::uint64_t seed = 0) {
  SceneOptions options;
  options.layout = layout;
  options.seed = seed;
  options.camera.fx = options.camera.fy = 900;
  options.pixels = 130;
  options.faults_for = [](float pixel) { return SensorFaults{0.2F * pixel, 1.5F, 0.15F, 0.1F, 0}; };
  return options;
}

/** A ring of the given outer radius, with a bore of half of it. */
inline Shape washer(double radius, double thickness, int sides = 48) {
  return synthetic::extrude(synthetic::circle({0, 0}, radius, sides),
                            {synthetic::circle({0, 0}, radius / 2, 48)}, 0, thickness);
}

}  // namespace shapeseek::test
