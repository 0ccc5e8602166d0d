#pragma once

#include "io/binary.h"
#include "io/tokenizer.h"

#include <optional>

namespace shapeseek::io {

struct PlyProperty {
  std::string name;                  ///< In lower case.
  Scalar type;                       ///< Of the value, or of a list's items.
  std::optional<Scalar> count_type;  ///< Of a list's length.
  bool may_begin_line;  ///< RealSense puts a vertex's normal and its colour on lines of their own.
};

struct PlyElement {
  std::string name;  ///< In lower case.
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;

  /** \brief The positions of the named properties, if all are there and none is a list. */
  std::vector<std::size_t> find(std::initializer_list<std::string_view> names) const;
};

struct PlyHeader {
  enum class Encoding { kText, kLittleEndian, kBigEndian };

  std::optional<Encoding> encoding;
  std::vector<PlyElement> elements;
  std::uint64_t columns = 0;  ///< Of a range scan's grid.
  std::uint64_t rows = 0;
  std::vector<std::string> textures;  ///< The files that "comment TextureFile" names.

  /** \brief The count of the named element, or 0. */
  std::uint64_t count(std::string_view name) const;
};

/** \brief Reads up to `end_header`. The result has an encoding. */
PlyHeader parsePlyHeader(Tokenizer& text);

}  // namespace shapeseek::io
