#pragma once

#include <map>

#include "io/texturing.h"

namespace shapeseek::io {

// The diffuse colours and textures of an OBJ file's MTL files.
class ObjMaterials {
 public:
  explicit ObjMaterials(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Takes what follows "mtllib". The geometry is of use without the file, so a missing or damaged
  // one merely leaves its materials unknown.
  void addLibrary(const std::string& name);

  // The same number for the same name, whether it is known or not.
  std::size_t numberOf(const std::string& name);

  Material material(std::size_t number) const;

 private:
  struct Entry {
    std::optional<Eigen::Array3f> tint;
    std::filesystem::path folder;
    std::string image;
  };

  std::filesystem::path folder_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<Entry> entries_;
};

}  // namespace shapeseek::io
