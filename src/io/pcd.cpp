#include "io/binary.h"
#include "io/parsers.h"
#include "io/shape_builder.h"
#include "io/text.h"
#include "io/tokenizer.h"

#include <lzf.h>

#include <bit>

namespace shapeseek::io {
namespace {

// Keeps every product of a size, a count and a number of points far from overflow.
constexpr std::uint64_t kLargestPcdRecord = 1U << 24U;

// LZF's longest match turns 3 bytes into 264.
constexpr std::uint64_t kBestLzfRatio = 88;

struct PcdField {
  std::string name;
  std::uint64_t size = 4;
  char kind = 'f';
  std::uint64_t count = 1;
  std::uint64_t offset = 0;  // In a binary record.
  std::uint64_t column = 0;  // In a line of text.

  Scalar type() const {
    constexpr std::array<std::pair<char, std::uint64_t>, 10> kTypes{// In the order of Scalar.
                                                                    {{'i', 1},
                                                                     {'u', 1},
                                                                     {'i', 2},
                                                                     {'u', 2},
                                                                     {'i', 4},
                                                                     {'u', 4},
                                                                     {'i', 8},
                                                                     {'u', 8},
                                                                     {'f', 4},
                                                                     {'f', 8}}};
    const auto* found = std::find(kTypes.begin(), kTypes.end(), std::pair(kind, size));
    if (found == kTypes.end())
      throw InputError("field " + excerpt(name) + " has a TYPE and SIZE that PCD does not know");
    return static_cast<Scalar>(found - kTypes.begin());
  }
};

struct PcdHeader {
  std::vector<PcdField> fields;
  std::uint64_t record_bytes = 0;
  std::uint64_t columns = 0;
  std::optional<std::uint64_t> width;
  std::uint64_t height = 1;
  std::optional<std::uint64_t> points;
  std::optional<Pose> viewpoint;
  std::string encoding;

  // The named fields if all are there, else none.
  std::vector<PcdField> find(std::initializer_list<std::string_view> names) const {
    std::vector<PcdField> found;
    for (const std::string_view name : names) {
      const auto field = std::find_if(fields.begin(), fields.end(),
                                      [&](const auto& f) { return f.name == name && f.count > 0; });
      if (field == fields.end())
        return {};
      found.push_back(*field);
    }
    return found;
  }

  std::optional<PcdField> color() const {
    const auto field = std::ranges::find_if(fields, [](const PcdField& f) {
      return (f.name == "rgb" || f.name == "rgba") && f.size == 4 && f.count == 1;
    });
    return field != fields.end() ? std::optional(*field) : std::nullopt;
  }
};

std::optional<Pose> parsePcdViewpoint(Tokenizer& text) {
  Eigen::Matrix<double, 7, 1> v;
  for (double& value : v)
    value = text.number();
  if (!v.allFinite())
    return std::nullopt;
  Pose pose(Eigen::Translation3d(v.head<3>()));
  const Eigen::Quaterniond rotation(v[3], v[4], v[5], v[6]);
  if (std::isnormal(rotation.squaredNorm()))
    pose.rotate(rotation.normalized());
  return pose;
}

void parsePcdFieldLine(const std::string& keyword, Tokenizer& text, std::vector<PcdField>& fields) {
  for (PcdField& field : fields) {
    if (text.atLineEnd())
      text.fail("there are fewer entries than FIELDS: the header is wrong or cut short");
    if (keyword == "type")
      field.kind = lowerCase(text.word())[0];
    else
      (keyword == "size" ? field.size : field.count) = text.count();
  }
  if (!text.atLineEnd())
    text.fail("there are more entries than FIELDS");
}

void layOutPcd(PcdHeader& header) {
  for (PcdField& field : header.fields) {
    field.offset = header.record_bytes;
    field.column = header.columns;
    header.record_bytes += field.size * field.count;
    header.columns += field.count;
    if (std::max({field.size, field.count, header.record_bytes}) > kLargestPcdRecord)
      throw InputError("field " + excerpt(field.name) + " has an impossible SIZE or COUNT");
  }
  if (!header.width && !header.points)
    throw InputError("the header has neither WIDTH nor POINTS");
  std::uint64_t cells = 0;
  if (header.width && (__builtin_mul_overflow(*header.width, header.height, &cells) ||
                       (cells != 0 && cells != header.points.value_or(cells))))
    throw InputError("WIDTH times HEIGHT is not POINTS: a count is wrong");
  header.points = header.points.value_or(cells);
}

PcdHeader parsePcdHeader(Tokenizer& text) {
  PcdHeader header;
  while (text.nextLine()) {
    const std::string keyword = lowerCase(text.word());
    if (keyword == "fields" || keyword == "columns") {
      while (!text.atLineEnd())
        header.fields.push_back({lowerCase(text.word())});
    } else if (keyword == "size" || keyword == "type" || keyword == "count") {
      parsePcdFieldLine(keyword, text, header.fields);
    } else if (keyword == "width") {
      header.width = text.count();
    } else if (keyword == "height") {
      header.height = text.count();
    } else if (keyword == "points") {
      header.points = text.count();
    } else if (keyword == "viewpoint") {
      header.viewpoint = parsePcdViewpoint(text);
    } else if (keyword == "data") {
      header.encoding = lowerCase(text.word());
      layOutPcd(header);
      return header;
    } else if (keyword != "version" && !text.rest().empty()) {
      text.fail(excerpt(keyword) + " does not belong in a PCD header");
    }
  }
  throw InputError("the header has no DATA line: the file is cut short");
}

// `wanted` is x, y and z, then the normal's three if it is there. `value(k)` reads wanted[k].
template <typename Value>
void addPcdPoint(const std::vector<PcdField>& wanted, const Value& value, ShapeBuilder& builder) {
  builder.addPoint({value(0), value(1), value(2)});
  if (wanted.size() > 3)
    builder.addNormal({value(3), value(4), value(5)});
}

// PCL writes the packed bytes as a whole number, and once wrote the float that has those bytes.
Color colorOfText(double value) {
  const bool is_whole = std::abs(value) < 0x1p32 && value == std::floor(value);
  return unpackColor(is_whole ? static_cast<std::uint32_t>(static_cast<std::int64_t>(value))
                              : std::bit_cast<std::uint32_t>(static_cast<float>(value)));
}

void readPcdText(Tokenizer& text, const PcdHeader& header, const std::vector<PcdField>& wanted,
                 ShapeBuilder& builder) {
  builder.expect(*header.points, 0, text.rest().size() / (2 * header.columns));
  const std::optional<PcdField> color = header.color();
  std::vector<double> row(*header.points == 0 ? 0 : header.columns);
  for (std::uint64_t i = 0; i < *header.points; ++i) {
    if (!text.nextLine())
      text.fail(kCutShort);
    for (double& value : row)
      value = text.number();
    if (!text.atLineEnd())
      text.fail("there are more values than the header names");
    if (color)
      builder.addColor(colorOfText(row[color->column]));
    addPcdPoint(wanted, [&](std::size_t k) { return row[wanted[k].column]; }, builder);
  }
  if (text.nextLine())
    text.fail(kSurplusData);
}

std::string inflatePcd(std::string_view bytes, const PcdHeader& header, ShapeBuilder& builder) {
  constexpr std::size_t kSizeFields = 8;
  if (bytes.size() < kSizeFields || load<std::uint32_t>(bytes.data()) > bytes.size() - kSizeFields)
    throw InputError(std::string(kCutShort));
  const auto packed = load<std::uint32_t>(bytes.data());
  const auto unpacked = load<std::uint32_t>(bytes.data() + 4);
  builder.expect(*header.points, 0,
                 std::min<std::uint64_t>(unpacked, packed * kBestLzfRatio) / header.record_bytes);
  if (unpacked != *header.points * header.record_bytes)
    throw InputError(std::string(kSurplusData));
  std::string data(unpacked, '\0');
  if (unpacked != 0 &&
      lzf_decompress(bytes.data() + kSizeFields, packed, data.data(), unpacked) != unpacked)
    throw InputError("the compressed data is damaged");
  return data;
}

void readPcdBinary(std::string_view bytes, const PcdHeader& header,
                   const std::vector<PcdField>& wanted, ShapeBuilder& builder) {
  std::array<Scalar, 6> types{};
  std::transform(wanted.begin(), wanted.end(), types.begin(), std::mem_fn(&PcdField::type));
  // Compressed data goes field by field, plain data point by point.
  const bool by_field = header.encoding == "binary_compressed";
  const std::uint64_t count = *header.points;
  std::string inflated;
  if (by_field) {
    bytes = inflated = inflatePcd(bytes, header, builder);
  } else {
    builder.expect(count, 0, bytes.size() / header.record_bytes);
    if (!isPadding(bytes.substr(count * header.record_bytes)))
      throw InputError(std::string(kSurplusData));
  }
  std::array<const char*, 6> starts{};
  std::array<std::size_t, 6> strides{};
  for (std::size_t k = 0; k < wanted.size() && count > 0; ++k) {
    starts[k] = bytes.data() + wanted[k].offset * (by_field ? count : 1);
    strides[k] = by_field ? wanted[k].size * wanted[k].count : header.record_bytes;
  }
  for (std::uint64_t i = 0; i < count; ++i) {
    addPcdPoint(
        wanted, [&](std::size_t k) { return loadScalar(types[k], starts[k] + i * strides[k]); },
        builder);
  }
  if (const std::optional<PcdField> color = header.color()) {
    for (std::uint64_t i = 0; i < count; ++i) {
      const std::uint64_t at =
          by_field ? color->offset * count + 4 * i : color->offset + header.record_bytes * i;
      builder.addColor(unpackColor(load<std::uint32_t>(&bytes[at])));
    }
  }
}

}  // namespace

Shape parsePcd(std::string_view bytes, const ReadOptions& options) {
  Tokenizer text(bytes);
  const PcdHeader header = parsePcdHeader(text);
  std::vector<PcdField> wanted = header.find({"x", "y", "z", "normal_x", "normal_y", "normal_z"});
  if (wanted.empty())
    wanted = header.find({"x", "y", "z", "nx", "ny", "nz"});
  if (wanted.empty())
    wanted = header.find({"x", "y", "z"});
  if (wanted.empty())
    throw InputError("the points have no fields x, y and z");

  ShapeBuilder builder(options);
  if (header.encoding == "ascii")
    readPcdText(text, header, wanted, builder);
  else if (header.encoding == "binary" || header.encoding == "binary_compressed")
    readPcdBinary(text.bytesAfterLine(), header, wanted, builder);
  else
    text.fail(excerpt(header.encoding) + " is not an encoding of PCD");
  Shape shape = builder.finish();
  shape.sensor = header.viewpoint;
  if (header.height > 1 && header.width > 1U)
    shape.width = *header.width;
  return shape;
}

}  // namespace shapeseek::io
