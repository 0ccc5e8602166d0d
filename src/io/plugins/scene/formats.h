#pragma once

#include <assimp/scene.h>

#include "io/plugins/request.h"
#include "io/texturing.h"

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

// A URI spells a byte as a percent sign and two hexadecimal digits.
std::string pathOfUri(std::string uri);

// glTF's factors and vertex colours are linear in light, and its images are not. From 0 to 1.
Eigen::Array3f displayed(const aiColor4D& linear);

// Which of a mesh's sets of texture coordinates the material's image uses.
unsigned textureChannelOf(const aiMaterial& material);

// One whose image cannot be read is not known.
Material materialOf(const aiScene& scene, const aiMaterial& source);

// Assimp reads nested nodes by recursion.
inline constexpr std::size_t kDeepestNesting = 1000;

[[noreturn]] void refuseNesting();

// For what the file uses and cannot be read rightly.
[[noreturn]] void refuseFeature(std::string_view feature);

}  // namespace shapeseek::io
