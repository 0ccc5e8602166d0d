#include "io/binary.h"
#include "io/parsers.h"
#include "io/shape_builder.h"
#include "io/text.h"
#include "io/tokenizer.h"

#include <utility>

namespace shapeseek::io {
namespace {

// The keyword is [ST][C][N][4][n]OFF. A vertex's values come in the order 4, N, C, ST.
struct OffVariant {
  explicit OffVariant(std::string_view prefix = {})
      : texture(prefix.find("ST") != std::string_view::npos),
        color(prefix.find_first_of("Cc") != std::string_view::npos),
        normals(prefix.find('N') != std::string_view::npos),
        homogeneous(prefix.find('4') != std::string_view::npos),
        states_dimension(prefix.find('n') != std::string_view::npos) {}

  bool texture;
  bool color;
  bool normals;
  bool homogeneous;
  bool states_dimension;
};

template <typename Next>
void readOffVertex(const OffVariant& variant, const Next& next, ShapeBuilder& builder) {
  Eigen::Vector3d point{next(), next(), next()};
  if (variant.homogeneous)
    point /= next();
  builder.addPoint(point);
  if (variant.normals)
    builder.addNormal({next(), next(), next()});
}

// Geomview's binary form: big-endian 32-bit integers and floats.
void readOffBinary(std::string_view bytes, const OffVariant& variant, ShapeBuilder& builder) {
  const auto take = [&](std::uint64_t words) {
    if (bytes.size() / 4 < words)
      throw InputError(std::string(kCutShort));
    return std::exchange(bytes, bytes.substr(4 * words)).data();
  };
  const auto integer = [&] { return load<std::uint32_t>(take(1), true); };
  const auto real = [&]() -> double { return load<float>(take(1), true); };
  if (variant.states_dimension && integer() != 3)
    throw InputError("its points are not three-dimensional");
  const std::array<std::uint32_t, 3> counts{integer(), integer(), integer()};
  builder.expect(counts[0], counts[1], bytes.size() / 8);
  for (std::uint32_t i = 0; i < counts[0]; ++i) {
    readOffVertex(variant, real, builder);
    take((variant.color ? 4 : 0) + (variant.texture ? 2 : 0));
  }
  for (std::uint32_t i = 0; i < counts[1]; ++i) {
    for (std::uint32_t corners = integer(); corners > 0; --corners)
      builder.addCorner(integer());
    builder.endFace();
    take(integer());  // The face's colour.
  }
  if (!isPadding(bytes))
    throw InputError(std::string(kSurplusData));
}

// `first` is the header's first number, which may have been glued to the keyword.
void readOffText(Tokenizer& text, std::string_view first, const OffVariant& variant,
                 ShapeBuilder& builder) {
  const auto next_line = [&] {
    if (!text.nextLine())
      text.fail(kCutShort);
  };
  const auto header_count = [&] {
    if (text.atLineEnd())
      next_line();
    return text.count();
  };
  const std::optional<double> first_value = parseNumber(first);
  if (!first_value || !(*first_value >= 0 && *first_value < 0x1p63))
    text.fail("this is not an OFF file: expected \"OFF\" and counts, found " + excerpt(first));
  if (variant.states_dimension && first_value != 3)
    text.fail("its points are not three-dimensional");
  const auto points = variant.states_dimension ? header_count() : std::uint64_t(*first_value);
  const std::uint64_t faces = header_count();
  builder.expect(points, faces, text.rest().size() / 2);

  std::size_t surplus_columns = 0;
  for (std::uint64_t i = 0; i < points; ++i) {
    next_line();
    readOffVertex(variant, [&] { return text.number(); }, builder);
    std::size_t surplus = 0;
    while (!text.word().empty())
      ++surplus;
    if (i == 0)
      surplus_columns = surplus;
    if (surplus != surplus_columns && !variant.color)
      text.fail("this vertex has not as many values as the first: it or a count is wrong");
  }
  for (std::uint64_t i = 0; i < faces; ++i) {
    next_line();
    for (std::uint64_t corners = text.count(); corners > 0; --corners)
      builder.addCorner(static_cast<double>(text.count()));
    builder.endFace();
  }
  if (text.nextLine())
    text.fail(kSurplusData);
}

}  // namespace

Shape parseOff(std::string_view bytes, const ReadOptions& options) {
  Tokenizer text(bytes);
  text.nextLine();
  std::string_view word = text.word();
  OffVariant variant;
  if (const std::size_t at = lowerCase(word).find("off"); at != std::string::npos) {
    variant = OffVariant(word.substr(0, at));
    word.remove_prefix(at + 3);
    if (word.empty() && text.atLineEnd() && !text.nextLine())
      text.fail("the header is cut short");
    if (word.empty())
      word = text.word();
  }
  ShapeBuilder builder(options);
  if (sameWord(word, "binary"))
    readOffBinary(text.bytesAfterLine(), variant, builder);
  else
    readOffText(text, word, variant, builder);
  return builder.finish();
}

}  // namespace shapeseek::io
