#pragma once

#include "io/plugins/request.h"

// Assimp reads these formats. What it would misread, or load past the limits, is found out first.
namespace shapeseek::io {

struct SceneFile {
  double unit;                 // In metres.
  std::string rewritten = {};  // If not empty: glTF's JSON, to be read in place of the file.
  // Assimp's own root node, which turns the scene upright and scales it, is no part of the file.
  bool has_added_root = false;
};

// Each throws InputError.
SceneFile inspectGltf(const PluginRequest& request);
SceneFile inspectCollada(const PluginRequest& request);
SceneFile inspect3mf(const PluginRequest& request);

// Assimp reads nested nodes by recursion.
inline constexpr std::size_t kDeepestNesting = 1000;

[[noreturn]] void refuseNesting();

// For what the file uses and cannot be read rightly.
[[noreturn]] void refuseFeature(std::string_view feature);

}  // namespace shapeseek::io
