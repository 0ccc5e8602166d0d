#include "io/texturing.h"

#include <shapeseek/geometry/paint.h>

#include <algorithm>
#include <map>
#include <span>

#include "io/text.h"

namespace shapeseek::io {
namespace {

Color colorAt(const Material& material, const Eigen::Vector2f& place) {
  const ColorImage& image = material.image;
  if (image.pixels.empty() || !place.allFinite())
    return roundColor(255 * material.tint);
  const auto index = [](float at, std::uint32_t size) {
    const float within = at == 1 ? 1 : at - std::floor(at);
    return std::min<std::size_t>(static_cast<std::size_t>(within * static_cast<float>(size)),
                                 size - 1);
  };
  const std::size_t row = image.height - 1 - index(place.y(), image.height);
  return roundColor(material.tint *
                    valuesOf(image.pixels[row * image.width + index(place.x(), image.width)]));
}

}  // namespace

std::filesystem::path findCompanion(const std::filesystem::path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  for (const auto& path : {folder / name, folder / std::filesystem::path(name).filename()}) {
    if (std::error_code error; !folder.empty() && std::filesystem::is_regular_file(path, error))
      return path;
  }
  return {};
}

Material readTexture(const std::filesystem::path& folder, const std::string& name) try {
  return {.image =
              parseColorImage(FileBytes(findCompanion(folder, name)).view(), kMostTexturePixels)};
} catch (const InputError&) {
  return {.is_known = false};
}

Eigen::Vector2f Texturing::placeOf(const Shape& mesh, const Texel& texel, std::size_t face) const {
  const std::size_t end =
      face + 1 < faces_.size() ? faces_[face + 1].first_corner : corners_.size();
  const auto own = std::span(corners_).first(end).subspan(faces_[face].first_corner);
  const auto at = [&](std::size_t corner) -> Eigen::Vector2f {
    const auto found = std::ranges::find(own, mesh.triangles[texel.triangle][corner],
                                         [](const auto& pair) { return pair.first; });
    return found != own.end() ? found->second : Eigen::Vector2f::Constant(NAN);
  };
  const auto [s, t] = texel.weights;
  return (1 - s - t) * at(0) + s * at(1) + t * at(2);
}

void Texturing::apply(const std::function<Material(std::size_t)>& material_of, Shape& mesh) const {
  if (faces_.empty())
    return;
  std::map<std::size_t, std::vector<std::pair<Texel, std::size_t>>> of_materials;
  for (const Texel& texel : spreadTexels(mesh)) {
    if (const auto next =
            std::ranges::upper_bound(faces_, texel.triangle, {}, &Face::first_triangle);
        next != faces_.begin())
      of_materials[std::prev(next)->material].emplace_back(texel, next - 1 - faces_.begin());
  }
  for (auto& [number, texels] : of_materials) {
    const Material material = material_of(number);
    // A plain material says less than the vertices' own colours.
    if (!material.is_known || (material.image.pixels.empty() && mesh.hasColors()))
      continue;
    for (auto& [texel, face] : texels) {
      texel.color = colorAt(material, placeOf(mesh, texel, face));
      mesh.texels.push_back(texel);
    }
  }
}

}  // namespace shapeseek::io
