#include <shapeseek/io/shape_file.h>

#include "io/text.h"

#include <charconv>
#include <format>

namespace shapeseek {
namespace {

// A shape whose coordinates are this many times its size is written in doubles. Below that, floats
// err by less than a ten-thousandth of the size, and PCL can read them.
constexpr double kFloatReach = 1000;

class ShapeEncoder {
 public:
  ShapeEncoder(const Shape& shape, const WriteOptions& options, bool with_own_colors)
      : shape_(shape),
        colors_(with_own_colors && options.colors.empty() && shape.hasColors() ? shape.colors
                                                                               : options.colors),
        field_(options.field),
        has_normals_(shape.normals.size() == shape.points.size()),
        is_text_(options.ascii) {
    const Eigen::AlignedBox3d box = boundingBox(shape);
    needs_doubles_ =
        !shape.origin.isZero(0) && box.center().norm() > kFloatReach * box.diagonal().norm();
  }

  std::string ply() {
    const char* real = needs_doubles_ ? "double" : "float";
    out_ = std::format("ply\nformat {} 1.0\n", is_text_ ? "ascii" : "binary_little_endian");
    if (shape_.width != 0)
      out_ += std::format("obj_info num_cols {}\nobj_info num_rows {}\n", shape_.width, rows());
    out_ += std::format("element vertex {}\n", shape_.points.size());
    declare(real, {"x", "y", "z"});
    if (has_normals_)
      declare("float", {"nx", "ny", "nz"});
    if (!colors_.empty())
      declare("uchar", {"red", "green", "blue"});
    if (!field_.values.empty())
      declare("float", {field_.name.c_str()});
    if (shape_.isMesh()) {
      out_ += std::format("element face {}\n", shape_.triangles.size());
      declare("list uchar int", {"vertex_indices"});
    }
    const bool has_camera = shape_.sensor && !shape_.sensor->matrix().isIdentity(0);
    if (has_camera) {
      out_ += "element camera 1\n";
      declare(real, {"view_px", "view_py", "view_pz", "x_axisx", "x_axisy", "x_axisz", "y_axisx",
                     "y_axisy", "y_axisz", "z_axisx", "z_axisy", "z_axisz"});
    }
    out_ += "end_header\n";
    putVertices();
    putFaces();
    if (has_camera) {
      putPosition(shape_.sensor->translation());
      for (Eigen::Index row = 0; row < 3; ++row)
        putPosition(shape_.sensor->linear().row(row));
      endRecord();
    }
    return std::move(out_);
  }

  std::string pcd() {
    const auto line = [&](std::string_view point, const char* normal, const char* color) {
      return std::format("{}{}{}\n", point, has_normals_ ? normal : "",
                         colors_.empty() ? "" : color);
    };
    const Pose sensor = shape_.sensor.value_or(Pose::Identity());
    const Eigen::Vector3d t = sensor.translation();
    const Eigen::Quaterniond q(sensor.linear());
    out_ = "# .PCD v0.7\nVERSION 0.7\n" +
           line("FIELDS x y z", " normal_x normal_y normal_z", " rgba") +
           line(needs_doubles_ ? "SIZE 8 8 8" : "SIZE 4 4 4", " 4 4 4", " 4") +
           line("TYPE F F F", " F F F", " U") + line("COUNT 1 1 1", " 1 1 1", " 1") +
           std::format("WIDTH {}\nHEIGHT {}\nVIEWPOINT {} {} {} {} {} {} {}\nPOINTS {}\nDATA {}\n",
                       shape_.points.size() / rows(), rows(), t.x(), t.y(), t.z(), q.w(), q.x(),
                       q.y(), q.z(), shape_.points.size(), is_text_ ? "ascii" : "binary");
    for (std::size_t i = 0; i < shape_.points.size(); ++i) {
      putPosition(shape_.position(i));
      if (has_normals_)
        putEach(shape_.normals[i]);
      if (!colors_.empty())
        put(packColor(colors_[i]));
      endRecord();
    }
    return std::move(out_);
  }

  std::string off() {
    is_text_ = true;
    out_ = std::format("{}{}OFF\n{} {} 0\n", colors_.empty() ? "" : "C", has_normals_ ? "N" : "",
                       shape_.points.size(), shape_.triangles.size());
    putVertices(/*with_alpha=*/true);
    putFaces();
    return std::move(out_);
  }

  std::string obj() {
    is_text_ = true;
    for (std::size_t i = 0; i < shape_.points.size(); ++i) {
      out_ += "v ";
      putPosition(shape_.position(i));
      for (std::size_t k = 0; k < 3 && !colors_.empty(); ++k)
        put(static_cast<float>(colors_[i][k]) / 255);
      endRecord();
      if (has_normals_) {
        out_ += "vn ";
        putEach(shape_.normals[i]);
        endRecord();
      }
    }
    for (const Triangle& t : shape_.triangles)
      out_ += std::format("f {} {} {}\n", t[0] + 1, t[1] + 1, t[2] + 1);
    return std::move(out_);
  }

  std::string stl() {
    is_text_ = is_text_ || needs_doubles_;
    out_ = is_text_ ? "solid shape\n" : std::string(80, ' ');
    if (!is_text_)
      put<std::uint32_t>(shape_.triangles.size());
    const auto say = [&](const char* words) { out_ += is_text_ ? words : ""; };
    const Points& p = shape_.points;
    for (const Triangle& t : shape_.triangles) {
      say("facet normal ");
      putEach((p.at(t[1]) - p.at(t[0])).cross(p.at(t[2]) - p.at(t[0])).normalized());
      endRecord();
      say("outer loop\n");
      for (const std::uint32_t corner : t) {
        say("vertex ");
        putPosition(shape_.position(corner));
        endRecord();
      }
      say("endloop\nendfacet\n");
      if (!is_text_)
        put<std::uint16_t>(0);
    }
    say("endsolid shape\n");
    return std::move(out_);
  }

  std::string pointList(char separator) {
    is_text_ = true;
    separator_ = separator;
    if (separator == ',') {
      out_ = std::format("x,y,z{}{}\n", has_normals_ ? ",nx,ny,nz" : "",
                         colors_.empty() ? "" : ",red,green,blue");
    }
    putVertices();
    return std::move(out_);
  }

 private:
  std::size_t rows() const { return shape_.width == 0 ? 1 : shape_.points.size() / shape_.width; }

  void declare(const char* type, std::initializer_list<const char*> names) {
    for (const char* name : names)
      out_ += std::format("property {} {}\n", type, name);
  }

  template <typename T>
  void put(T value) {
    if (!is_text_) {
      out_.append(reinterpret_cast<const char*>(&value), sizeof(T));
      return;
    }
    std::array<char, 32> digits;
    out_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
    out_ += separator_;
  }

  template <typename Values>
  void putEach(const Values& values) {
    for (const auto value : values)
      put(value);
  }

  void putPosition(const Eigen::Vector3d& position) {
    if (needs_doubles_)
      putEach(position);
    else
      putEach(position.cast<float>().eval());
  }

  void endRecord() {
    if (is_text_)
      out_.back() = '\n';
  }

  void putVertices(bool with_alpha = false) {
    for (std::size_t i = 0; i < shape_.points.size(); ++i) {
      putPosition(shape_.position(i));
      if (has_normals_)
        putEach(shape_.normals[i]);
      if (!colors_.empty())
        putEach(colors_[i]);
      if (!colors_.empty() && with_alpha)
        put<std::uint8_t>(255);
      if (!field_.values.empty())
        put(field_.values[i]);
      endRecord();
    }
  }

  void putFaces() {
    for (const Triangle& triangle : shape_.triangles) {
      put<std::uint8_t>(3);
      putEach(triangle);
      endRecord();
    }
  }

  const Shape& shape_;
  const std::vector<Color>& colors_;
  const WriteOptions::Field& field_;
  bool has_normals_;
  bool is_text_;
  bool needs_doubles_;
  char separator_ = ' ';
  std::string out_;
};

}  // namespace

std::string encodeShape(std::string_view extension, const Shape& shape,
                        const WriteOptions& options) {
  const std::string format = io::lowerCase(extension);
  if (shape.points.empty())
    throw UsageError("there are no points to write");
  if (!options.colors.empty() && options.colors.size() != shape.points.size())
    throw UsageError("there must be one colour for each point");
  if (shape.width != 0 && shape.points.size() % shape.width != 0)
    throw UsageError("the points do not fill whole rows of the cloud's width");
  if (const std::vector<float>& values = options.field.values;
      !values.empty() && (format != ".ply" || values.size() != shape.points.size()))
    throw UsageError("a field needs a .ply file, and one value for each point");
  // Readers of plain lists take further columns for normals.
  ShapeEncoder encoder(shape, options, format == ".ply" || format == ".pcd" || format == ".obj");
  if (format == ".ply")
    return encoder.ply();
  if (format == ".pcd")
    return encoder.pcd();
  if (format == ".off")
    return encoder.off();
  if (format == ".obj")
    return encoder.obj();
  if (format == ".stl" && shape.isMesh())
    return encoder.stl();
  if (format == ".stl")
    throw UsageError("STL cannot hold a point cloud; write .ply or .pcd");
  if (format == ".xyz" || format == ".txt" || format == ".csv")
    return encoder.pointList(format == ".csv" ? ',' : ' ');
  throw UsageError("the extension must be .ply, .pcd, .off, .obj, .stl, .xyz, .csv or .txt");
}

void writeShape(const std::filesystem::path& path, const Shape& shape,
                const WriteOptions& options) try {
  writeFile(path, encodeShape(path.extension().native(), shape, options));
} catch (const UsageError& error) {
  throw UsageError(path.string() + ": " + error.what());
}

}  // namespace shapeseek
