#include "io/parsers.h"
#include "io/ply_header.h"
#include "io/shape_builder.h"
#include "io/text.h"
#include "io/texturing.h"

#include <ranges>

namespace shapeseek::io {
namespace {

// The body of a text file. Each record has its own line, which is how wrong counts come to light.
class PlyTextValues {
 public:
  explicit PlyTextValues(Tokenizer& text) : text_(text) {}

  void beginRecord() {
    if (!text_.nextLine())
      text_.fail(kCutShort);
  }
  void allowLineBreak() {
    if (text_.atLineEnd())
      beginRecord();
  }
  double next(Scalar /*type*/) { return text_.number(); }
  void endRecord() {
    if (!text_.atLineEnd())
      text_.fail("there are more values than the header names: it or a count is wrong");
  }
  bool isDone() { return !text_.nextLine(); }

 private:
  Tokenizer& text_;
};

template <bool big_endian>
class PlyBinaryValues {
 public:
  explicit PlyBinaryValues(std::string_view bytes) : rest_(bytes) {}

  void beginRecord() {}
  void allowLineBreak() {}
  [[gnu::always_inline]] double next(Scalar type) {
    if (rest_.size() < sizeOf(type))
      throw InputError(std::string(kCutShort));
    const double value = loadScalar(type, rest_.data(), big_endian);
    rest_.remove_prefix(sizeOf(type));
    return value;
  }
  void endRecord() {}
  bool isDone() { return isPadding(rest_); }

 private:
  std::string_view rest_;
};

template <typename Values>
class PlyBody {
 public:
  PlyBody(Values values, PlyHeader header, ShapeBuilder& builder,
          const std::filesystem::path& folder)
      : values_(values), header_(std::move(header)), builder_(builder), folder_(folder) {}

  Shape read() {
    for (const PlyElement& element : header_.elements) {
      if (element.count == 0 || element.properties.empty())
        continue;
      if (element.name == "vertex")
        readVertices(element);
      else if (element.name == "face")
        readFaces(element);
      else if (element.name == "tristrips")
        readStrips(element);
      else if (element.name == "range_grid")
        readGrid(element);
      else if (element.name == "camera")
        readCamera(element);
      else
        forEachRecord(element, [] {});
    }
    if (!values_.isDone())
      throw InputError(std::string(kSurplusData));
    Shape shape = builder_.finish();
    shape.sensor = sensor_;
    organize(shape);
    texturing_.apply([&](std::size_t i) { return readTexture(folder_, header_.textures[i]); },
                     shape);
    return shape;
  }

 private:
  // Calls `use` with each record's values in record_, and its vertex indices in indices_.
  template <typename Use>
  void forEachRecord(const PlyElement& element, const Use& use) {
    const PlyProperty* index_list = indexList(element);
    record_.resize(element.properties.size());
    for (std::uint64_t i = 0; i < element.count; ++i) {
      values_.beginRecord();
      indices_.clear();
      face_places_.clear();
      double* value = record_.data();
      for (const PlyProperty& property : element.properties) {
        if (property.may_begin_line)
          values_.allowLineBreak();
        *value = values_.next(property.count_type.value_or(property.type));
        if (property.count_type)
          readList(*value, property.type,
                   &property == index_list       ? &indices_
                   : property.name == "texcoord" ? &face_places_
                                                 : nullptr);
        ++value;
      }
      values_.endRecord();
      use();
    }
  }

  void readList(double length, Scalar type, std::vector<double>* kept) {
    if (!(length >= 0 && length < 0x1p32) || length != static_cast<std::uint32_t>(length))
      throw InputError("a list's length is not a whole number: the header or a count is wrong");
    for (auto left = static_cast<std::uint32_t>(length); left > 0; --left) {
      const double item = values_.next(type);
      if (kept != nullptr)
        kept->push_back(item);
    }
  }

  static const PlyProperty* indexList(const PlyElement& element) {
    for (const PlyProperty& property : element.properties) {
      if (property.count_type && property.name.rfind("vertex_ind", 0) == 0)
        return &property;
    }
    return nullptr;
  }

  Eigen::Vector3d vector(const std::size_t* at) const {
    return {record_[at[0]], record_[at[1]], record_[at[2]]};
  }

  void readVertices(const PlyElement& element) {
    const std::vector<std::size_t> point = element.find({"x", "y", "z"});
    if (point.empty())
      throw InputError("the vertices have no properties x, y and z");
    std::vector<std::size_t> normal = element.find({"nx", "ny", "nz"});
    if (normal.empty())
      normal = element.find({"normal_x", "normal_y", "normal_z"});
    std::vector<std::size_t> color = element.find({"red", "green", "blue"});
    if (color.empty())
      color = element.find({"diffuse_red", "diffuse_green", "diffuse_blue"});
    if (color.empty())
      color = element.find({"r", "g", "b"});
    std::vector<std::size_t> place = element.find({"texture_u", "texture_v"});
    if (place.empty())
      place = element.find({"s", "t"});
    forEachRecord(element, [&] {
      builder_.addPoint(vector(point.data()));
      if (!color.empty())
        builder_.addColor(vector(color.data()));
      if (!place.empty() && !header_.textures.empty())
        places_.emplace_back(record_[place[0]], record_[place[1]]);
      if (!normal.empty())
        builder_.addNormal(vector(normal.data()));
    });
  }

  // Texture coordinates come with each face, as MeshLab writes them, or with each vertex.
  void mapFace(double image) {
    const auto below = [](double value, std::size_t size) {
      return value >= 0 && value < static_cast<double>(size);
    };
    if (!below(image, header_.textures.size()))
      return;
    texturing_.beginFace(builder_.triangleCount(), static_cast<std::size_t>(image));
    for (const auto [k, index] : std::views::enumerate(indices_)) {
      if (!below(index, std::numeric_limits<std::uint32_t>::max()))
        continue;
      const auto vertex = static_cast<std::uint32_t>(index);
      if (face_places_.size() == 2 * indices_.size())
        texturing_.addCorner(vertex, {face_places_[2 * k], face_places_[2 * k + 1]});
      else if (vertex < places_.size())
        texturing_.addCorner(vertex, places_[vertex]);
    }
  }

  void readFaces(const PlyElement& element) {
    if (indexList(element) == nullptr)
      throw InputError("the faces have no list named vertex_indices");
    const std::vector<std::size_t> image = element.find({"texnumber"});
    forEachRecord(element, [&] {
      if (!header_.textures.empty())
        mapFace(image.empty() ? 0 : record_[image[0]]);
      for (const double index : indices_)
        builder_.addCorner(index);
      builder_.endFace();
    });
  }

  void readStrips(const PlyElement& element) {
    forEachRecord(element, [&] {
      for (std::size_t i = 0, length = 0; i < indices_.size(); ++i) {
        length = indices_[i] == -1 ? 0 : length + 1;
        if (length < 3)
          continue;
        for (const std::size_t back : {1 + length % 2, 2 - length % 2, std::size_t{0}})
          builder_.addCorner(indices_[i - back]);
        builder_.endFace();
      }
    });
  }

  void readGrid(const PlyElement& element) {
    forEachRecord(element, [&] {
      grid_.push_back(indices_.empty() ? std::nullopt : std::optional(indices_[0]));
    });
  }

  // As PCL writes it: the "axes" are the rows of the rotation.
  void readCamera(const PlyElement& element) {
    const std::vector<std::size_t> pose =
        element.find({"view_px", "view_py", "view_pz", "x_axisx", "x_axisy", "x_axisz", "y_axisx",
                      "y_axisy", "y_axisz", "z_axisx", "z_axisy", "z_axisz"});
    const std::vector<std::size_t> viewport = element.find({"viewportx", "viewporty"});
    forEachRecord(element, [] {});
    if (!pose.empty() && vector(pose.data()).allFinite()) {
      Eigen::Matrix3d rotation;
      for (Eigen::Index row = 0; row < 3; ++row)
        rotation.row(row) = vector(&pose[3 + 3 * row]);
      sensor_ = Pose(Eigen::Translation3d(vector(pose.data())));
      if (rotation.isUnitary(1e-3) && rotation.determinant() > 0)
        sensor_->linear() = Eigen::Quaterniond(rotation).normalized().toRotationMatrix();
    }
    const auto size = [](double v) { return v > 0 && v < 0x1p32 ? std::uint64_t(v) : 0; };
    if (!viewport.empty()) {
      header_.columns = size(record_[viewport[0]]);
      header_.rows = size(record_[viewport[1]]);
    }
  }

  void organize(Shape& shape) const {
    const std::size_t cells = grid_.empty() ? shape.points.size() : grid_.size();
    if (shape.isMesh() || header_.rows < 2 || cells % header_.rows != 0 ||
        cells / header_.rows != header_.columns)
      return;
    shape.width = header_.columns;
    const Eigen::Vector3f missing =
        Eigen::Vector3f::Constant(std::numeric_limits<float>::quiet_NaN());
    spreadOverGrid(shape.points, missing);
    spreadOverGrid(shape.normals, missing);
    spreadOverGrid(shape.colors, Color());
  }

  template <typename Value>
  void spreadOverGrid(std::vector<Value>& values, const Value& missing) const {
    if (grid_.empty() || values.empty())
      return;
    std::vector<Value> spread(grid_.size(), missing);
    for (std::size_t i = 0; i < grid_.size(); ++i) {
      if (!grid_[i])
        continue;
      if (!(*grid_[i] >= 0 && *grid_[i] < static_cast<double>(values.size())))
        throw InputError("the range grid names a vertex that the file does not have");
      spread[i] = values[static_cast<std::size_t>(*grid_[i])];
    }
    values = std::move(spread);
  }

  Values values_;
  PlyHeader header_;
  ShapeBuilder& builder_;
  std::vector<double> record_;
  std::vector<double> indices_;
  std::vector<double> face_places_;
  std::vector<Eigen::Vector2d> places_;
  Texturing texturing_;
  const std::filesystem::path& folder_;
  std::vector<std::optional<double>> grid_;
  std::optional<Pose> sensor_;
};

}  // namespace

Shape parsePly(std::string_view bytes, const ReadOptions& options) {
  Tokenizer text(bytes);
  const PlyHeader header = parsePlyHeader(text);
  ShapeBuilder builder(options);
  builder.expect(std::max(header.count("vertex"), header.count("range_grid")), header.count("face"),
                 text.rest().size());
  if (header.encoding == PlyHeader::Encoding::kText)
    return PlyBody(PlyTextValues(text), header, builder, options.folder).read();
  if (header.encoding == PlyHeader::Encoding::kBigEndian)
    return PlyBody(PlyBinaryValues<true>(text.bytesAfterLine()), header, builder, options.folder)
        .read();
  return PlyBody(PlyBinaryValues<false>(text.bytesAfterLine()), header, builder, options.folder)
      .read();
}

}  // namespace shapeseek::io
