#pragma once

#include <filesystem>
#include <functional>

#include "io/color_image.h"

namespace shapeseek::io {

// An 8k texture has a quarter of them.
inline constexpr std::size_t kMostTexturePixels = 1U << 28U;

struct Material {
  Eigen::Array3f tint = Eigen::Array3f::Ones();  // From 0 to 1. It multiplies the image.
  ColorImage image = {};                         // White if it is empty.
  bool is_known = true;                          // Faces of another have no colour.
};

// A file that a model's file names, or an empty path. Exporters write backslashes, and paths of
// their own machine, so the file is also looked for beside the model.
std::filesystem::path findCompanion(const std::filesystem::path& folder, std::string name);

// The material of an image that a model's file names. The geometry is of use without it, so one
// that is missing or cannot be read is merely not known.
Material readTexture(const std::filesystem::path& folder, const std::string& name);

// Gathers where the faces of a mesh lie in its images.
class Texturing {
 public:
  // For the triangles from this one on, up to the next call.
  void beginFace(std::size_t first_triangle, std::size_t material) {
    faces_.push_back({first_triangle, corners_.size(), material});
  }

  // The place runs from (0, 0) at the image's lower left to (1, 1), and repeats beyond.
  void addCorner(std::uint32_t vertex, const Eigen::Vector2d& place) {
    corners_.emplace_back(vertex, place.cast<float>());
  }

  // Sets the mesh's texels. `material_of` is asked once for each material that is in use.
  void apply(const std::function<Material(std::size_t)>& material_of, Shape& mesh) const;

 private:
  struct Face {
    std::size_t first_triangle, first_corner, material;
  };

  Eigen::Vector2f placeOf(const Shape& mesh, const Texel& texel, std::size_t face) const;

  std::vector<Face> faces_;
  std::vector<std::pair<std::uint32_t, Eigen::Vector2f>> corners_;
};

}  // namespace shapeseek::io
