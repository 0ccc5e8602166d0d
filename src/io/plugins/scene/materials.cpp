// The base colours of glTF's materials, as Assimp hands them over.

#include <shapeseek/common/error.h>

#include <assimp/scene.h>

#include "io/plugins/scene/formats.h"

namespace shapeseek::io {

Eigen::Array3f displayed(const aiColor4D& linear) {
  constexpr float kGamma = 2.2F;
  return Eigen::Array3f(linear.r, linear.g, linear.b).pow(1 / kGamma);
}

unsigned textureChannelOf(const aiMaterial& material) {
  aiString name;
  unsigned channel = 0;
  material.GetTexture(aiTextureType_DIFFUSE, 0, &name, nullptr, &channel);
  return channel;
}

Material materialOf(const aiScene& scene, const aiMaterial& source) try {
  aiColor4D factor(1);
  source.Get(AI_MATKEY_COLOR_DIFFUSE, factor);
  // Plain white is the default, which a file without materials gets too.
  Material material{.is_known = !(displayed(factor) == 1).all()};
  if (aiString name; source.GetTexture(aiTextureType_DIFFUSE, 0, &name) == aiReturn_SUCCESS) {
    // An embedded file has a height of 0, and its size for a width.
    if (const aiTexture* embedded = scene.GetEmbeddedTexture(name.C_Str())) {
      material = {.image = parseColorImage(
                      {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth},
                      kMostTexturePixels)};
    } else {
      material = readTexture(".", pathOfUri(name.C_Str()));
    }
  }
  material.tint = displayed(factor);
  return material;
} catch (const InputError&) {
  return {.is_known = false};
}

}  // namespace shapeseek::io
