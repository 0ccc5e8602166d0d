#include "io/ply_header.h"

#include <charconv>
#include <utility>

#include "io/text.h"

namespace shapeseek::io {
namespace {

Scalar plyScalar(std::string_view word, const Tokenizer& text) {
  // In the order of Scalar.
  constexpr std::array<std::array<std::string_view, 2>, 10> kNames{{{"char", "int8"},
                                                                    {"uchar", "uint8"},
                                                                    {"short", "int16"},
                                                                    {"ushort", "uint16"},
                                                                    {"int", "int32"},
                                                                    {"uint", "uint32"},
                                                                    {"int64", "int64"},
                                                                    {"uint64", "uint64"},
                                                                    {"float", "float32"},
                                                                    {"double", "float64"}}};
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    if (sameWord(word, kNames[i][0]) || sameWord(word, kNames[i][1]))
      return static_cast<Scalar>(i);
  }
  text.fail(text.rest().empty() ? "the header is cut short"
                                : excerpt(word) + " is not a number type of PLY");
}

PlyProperty parsePlyProperty(Tokenizer& text) {
  std::optional<Scalar> count_type;
  std::string_view word = text.word();
  if (sameWord(word, "list")) {
    count_type = plyScalar(text.word(), text);
    word = text.word();
  }
  const Scalar type = plyScalar(word, text);
  const std::string name = lowerCase(text.word());
  return {name, type, count_type, name == "nx" || name == "red"};
}

PlyHeader::Encoding parsePlyEncoding(Tokenizer& text) {
  const std::string name = lowerCase(text.word());
  if (name == "ascii")
    return PlyHeader::Encoding::kText;
  if (name == "binary_little_endian")
    return PlyHeader::Encoding::kLittleEndian;
  if (name != "binary_big_endian")
    text.fail(excerpt(name) + " is not a format of PLY");
  return PlyHeader::Encoding::kBigEndian;
}

// Stanford's "num_cols 640", or Photoneo's "Photoneo PLY PointCloud ( Width = 640; Height = 480)".
void parsePlyInfo(Tokenizer& text, PlyHeader& header) {
  std::uint64_t* size = nullptr;
  while (!text.atLineEnd()) {
    const std::string_view word = text.word();
    if (word == "num_cols" || word == "Width")
      size = &header.columns;
    else if (word == "num_rows" || word == "Height")
      size = &header.rows;
    else if (word != "=" && size != nullptr)
      std::from_chars(word.data(), word.data() + word.size(), *std::exchange(size, nullptr));
  }
}

}  // namespace

std::vector<std::size_t> PlyElement::find(std::initializer_list<std::string_view> names) const {
  std::vector<std::size_t> positions;
  for (const std::string_view wanted : names) {
    const auto found = std::find_if(properties.begin(), properties.end(), [&](const auto& p) {
      return p.name == wanted && !p.count_type;
    });
    if (found == properties.end())
      return {};
    positions.push_back(found - properties.begin());
  }
  return positions;
}

std::uint64_t PlyHeader::count(std::string_view name) const {
  const auto found = std::find_if(elements.begin(), elements.end(),
                                  [&](const PlyElement& element) { return element.name == name; });
  return found == elements.end() ? 0 : found->count;
}

PlyHeader parsePlyHeader(Tokenizer& text) {
  if (!text.nextLine() || !sameWord(text.word(), "ply"))
    throw InputError("this is not a PLY file: it does not begin with \"ply\"");
  PlyHeader header;
  while (text.nextLine()) {
    const std::string keyword = lowerCase(text.word());
    if (keyword == "format") {
      header.encoding = parsePlyEncoding(text);
    } else if (keyword == "element") {
      PlyElement& element = header.elements.emplace_back();
      element.name = lowerCase(text.word());
      element.count = text.count();
    } else if (keyword == "property") {
      if (header.elements.empty())
        text.fail("a property comes before any element");
      header.elements.back().properties.push_back(parsePlyProperty(text));
    } else if (keyword == "comment" && sameWord(text.word(), "TextureFile")) {
      header.textures.push_back(text.words());
    } else if (keyword == "obj_info") {
      parsePlyInfo(text, header);
    } else if (keyword == "end_header") {
      if (!header.encoding)
        text.fail("the header names no format");
      return header;
    }
  }
  throw InputError("the header has no \"end_header\": the file is cut short");
}

}  // namespace shapeseek::io
