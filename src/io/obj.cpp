#include "io/parsers.h"
#include "io/shape_builder.h"
#include "io/text.h"
#include "io/tokenizer.h"

#include <charconv>

namespace shapeseek::io {
namespace {

// A corner is "v", "v/vt", "v//vn" or "v/vt/vn". v counts from 1, or back from the last vertex.
void readObjFace(Tokenizer& text, ShapeBuilder& builder) {
  std::size_t corners = 0;
  for (std::string_view word = text.word(); !word.empty(); word = text.word(), ++corners) {
    std::int64_t index = 0;
    const char* end = word.data() + word.size();
    const char* stop = std::from_chars(word.data(), end, index).ptr;
    index += index < 0 ? static_cast<std::int64_t>(builder.pointCount()) : -1;
    if (index < 0 || (stop != end && *stop != '/'))
      text.fail(excerpt(word) + " names no vertex");
    builder.addCorner(static_cast<double>(index));
  }
  if (corners < 3 && text.rest().empty())
    text.fail("the last face has fewer than three corners: the file is cut short");
  builder.endFace();
}

}  // namespace

Shape parseObj(std::string_view bytes, const ReadOptions& options) {
  Tokenizer text(bytes);
  ShapeBuilder builder(options);
  while (text.nextLine()) {
    const std::string_view keyword = text.word();
    if (sameWord(keyword, "v"))
      builder.addPoint({text.number(), text.number(), text.number()});
    else if (sameWord(keyword, "vn"))
      builder.addNormal({text.number(), text.number(), text.number()});
    else if (sameWord(keyword, "f"))
      readObjFace(text, builder);
    else if (keyword == "surf")
      text.fail("free-form surfaces cannot be read; export the model as polygons");
  }
  Shape shape = builder.finish();
  if (shape.isMesh())
    shape.normals = {};  // They belong to corners, not to vertices.
  return shape;
}

}  // namespace shapeseek::io
