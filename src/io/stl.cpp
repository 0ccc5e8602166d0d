#include "io/binary.h"
#include "io/parsers.h"
#include "io/shape_builder.h"
#include "io/text.h"
#include "io/tokenizer.h"

#include <utility>

namespace shapeseek::io {
namespace {

constexpr std::size_t kStlHeaderBytes = 84;  // The last four count the facets.
constexpr std::size_t kStlFacetBytes = 50;   // A normal, three corners, and two spare bytes.

// Binary files may begin with "solid" too, so that word decides nothing. But the last byte of a
// count below 150 million is a control character, which text does not have.
bool isBinaryStl(std::string_view bytes) {
  if (bytes.size() < kStlHeaderBytes)
    return false;
  const auto facets = load<std::uint32_t>(bytes.data() + kStlHeaderBytes - 4);
  if (bytes.size() == kStlHeaderBytes + kStlFacetBytes * facets)
    return true;
  std::string converted;
  const std::string_view start = withoutByteOrderMark(bytes.substr(0, 256), converted);
  return std::any_of(start.begin(), start.end(), [](unsigned char c) { return c < '\t'; });
}

void readStlBinary(std::string_view bytes, ShapeBuilder& builder) {
  const std::size_t facets = load<std::uint32_t>(bytes.data() + kStlHeaderBytes - 4);
  bytes.remove_prefix(kStlHeaderBytes);
  builder.expect(0, facets, bytes.size() / kStlFacetBytes);
  builder.expect(3 * facets, 0, bytes.size());
  const std::string_view surplus = bytes.substr(facets * kStlFacetBytes);
  if (surplus.size() >= kStlFacetBytes && !isPadding(surplus))
    throw InputError(std::string(kSurplusData));
  for (std::size_t i = 0; i < facets; ++i) {
    const auto v = load<std::array<float, 12>>(bytes.data() + i * kStlFacetBytes);
    for (std::size_t k = 3; k < v.size(); k += 3)
      builder.addPoint({v[k], v[k + 1], v[k + 2]});
    builder.closeTriangle();
  }
}

void readStlText(std::string_view bytes, ShapeBuilder& builder) {
  Tokenizer text(bytes);
  if (!text.nextLine() || !sameWord(text.word().substr(0, 5), "solid"))
    throw InputError("this is not an STL file, or it is cut short");
  bool is_ended = false;
  std::size_t corners = 0;
  while (text.nextLine()) {
    // A file may hold several solids. The rest of their first and last lines is a name.
    for (std::string_view word = text.word(); !word.empty(); word = text.word()) {
      is_ended = sameWord(word.substr(0, 8), "endsolid") ||
                 (sameWord(word, "end") && sameWord(text.word(), "solid"));
      if (is_ended || sameWord(word, "solid"))
        break;
      if (sameWord(word, "vertex")) {
        builder.addCorner(static_cast<double>(builder.pointCount()));
        builder.addPoint({text.number(), text.number(), text.number()});
        ++corners;
      } else if (sameWord(word, "endfacet")) {
        if (std::exchange(corners, 0) < 3)
          text.fail("this facet has fewer than three vertices");
        builder.endFace();
      }
    }
  }
  if (!is_ended || corners != 0)
    throw InputError("it does not end with \"endfacet\" and \"endsolid\": the file is cut short");
}

}  // namespace

Shape parseStl(std::string_view bytes, const ReadOptions& options) {
  ShapeBuilder builder(options);
  builder.limitOnlyTriangles();
  if (isBinaryStl(bytes))
    readStlBinary(bytes, builder);
  else
    readStlText(bytes, builder);
  return builder.finish();
}

}  // namespace shapeseek::io
