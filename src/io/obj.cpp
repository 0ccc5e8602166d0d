#include "io/obj_materials.h"
#include "io/parsers.h"
#include "io/shape_builder.h"
#include "io/text.h"
#include "io/tokenizer.h"

#include <charconv>

namespace shapeseek::io {
namespace {

class ObjReader {
 public:
  ObjReader(std::string_view bytes, const ReadOptions& options)
      : text_(bytes), builder_(options), materials_(options.folder) {}

  Shape read() {
    while (text_.nextLine()) {
      const std::string_view keyword = text_.word();
      if (sameWord(keyword, "v"))
        readVertex();
      else if (sameWord(keyword, "vn"))
        builder_.addNormal({text_.number(), text_.number(), text_.number()});
      else if (sameWord(keyword, "vt"))
        readPlace();
      else if (sameWord(keyword, "f"))
        readFace();
      else if (sameWord(keyword, "mtllib"))
        materials_.addLibrary(text_.words());
      else if (sameWord(keyword, "usemtl"))
        material_ = materials_.numberOf(text_.words());
      else if (keyword == "surf")
        text_.fail("free-form surfaces cannot be read; export the model as polygons");
    }
    Shape shape = builder_.finish();
    if (shape.isMesh())
      shape.normals = {};  // They belong to corners, not to vertices.
    texturing_.apply([&](std::size_t number) { return materials_.material(number); }, shape);
    return shape;
  }

 private:
  std::optional<double> nextNumber() {
    return text_.atLineEnd() ? std::nullopt : parseNumber(text_.word());
  }

  void readPlace() {
    const double u = nextNumber().value_or(NAN);
    places_.emplace_back(u, nextNumber().value_or(0));
  }

  // One further number would be a weight, and three are a colour.
  void readVertex() {
    builder_.addPoint({text_.number(), text_.number(), text_.number()});
    if (const std::array color{nextNumber(), nextNumber(), nextNumber()};
        color[0] && color[1] && color[2])
      builder_.addColor(Eigen::Vector3d(*color[0], *color[1], *color[2]));
  }

  // A corner is "v", "v/vt", "v//vn" or "v/vt/vn". Each counts from 1, or back from the last.
  void readFace() {
    const auto from_zero = [](std::int64_t index, std::size_t count) {
      return index + (index < 0 ? static_cast<std::int64_t>(count) : -1);
    };
    if (material_)
      texturing_.beginFace(builder_.triangleCount(), *material_);
    std::size_t corners = 0;
    for (std::string_view word = text_.word(); !word.empty(); word = text_.word(), ++corners) {
      std::int64_t vertex = 0;
      const char* end = word.data() + word.size();
      const char* stop = std::from_chars(word.data(), end, vertex).ptr;
      vertex = from_zero(vertex, builder_.pointCount());
      if (vertex < 0 || (stop != end && *stop != '/'))
        text_.fail(excerpt(word) + " names no vertex");
      builder_.addCorner(static_cast<double>(vertex));
      if (std::int64_t place = 0; material_ && stop != end) {
        std::from_chars(stop + 1, end, place);
        place = from_zero(place, places_.size());
        if (place >= 0 && place < std::ssize(places_))
          texturing_.addCorner(vertex, places_[place]);
      }
    }
    if (corners < 3 && text_.rest().empty())
      text_.fail("the last face has fewer than three corners: the file is cut short");
    builder_.endFace();
  }

  Tokenizer text_;
  ShapeBuilder builder_;
  ObjMaterials materials_;
  Texturing texturing_;
  std::vector<Eigen::Vector2d> places_;
  std::optional<std::size_t> material_;
};

}  // namespace

Shape parseObj(std::string_view bytes, const ReadOptions& options) {
  return ObjReader(bytes, options).read();
}

}  // namespace shapeseek::io
