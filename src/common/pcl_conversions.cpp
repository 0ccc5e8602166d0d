#include <shapeseek/common/pcl_conversions.h>
#include <shapeseek/common/polygon.h>

#include <pcl/PolygonMesh.h>

#include <algorithm>
#include <cstring>

namespace shapeseek {
namespace {

const pcl::PCLPointField& coordinateField(const pcl::PCLPointCloud2& cloud, const char* name) {
  for (const pcl::PCLPointField& field : cloud.fields) {
    const bool is_double = field.datatype == pcl::PCLPointField::FLOAT64;
    if (field.name == name && (is_double || field.datatype == pcl::PCLPointField::FLOAT32) &&
        field.offset + (is_double ? sizeof(double) : sizeof(float)) <= cloud.point_step)
      return field;
  }
  throw InputError(std::string("the mesh's vertices have no float or double field ") + name);
}

template <typename Number>
double numberAt(const std::uint8_t* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof(number));
  return number;
}

Shape verticesOf(const pcl::PCLPointCloud2& cloud) {
  const std::array fields{coordinateField(cloud, "x"), coordinateField(cloud, "y"),
                          coordinateField(cloud, "z")};
  const std::size_t count = std::size_t{cloud.width} * cloud.height;
  if (count > cloud.data.size() / cloud.point_step)
    throw InputError("the mesh holds fewer vertices than its width and height claim");
  const auto position = [&](std::size_t i) {
    Eigen::Vector3d point;
    for (int axis = 0; axis < 3; ++axis) {
      const std::uint8_t* bytes = &cloud.data[i * cloud.point_step + fields[axis].offset];
      point[axis] = fields[axis].datatype == pcl::PCLPointField::FLOAT64 ? numberAt<double>(bytes)
                                                                         : numberAt<float>(bytes);
    }
    return point;
  };
  Shape shape;
  if (fields[0].datatype == pcl::PCLPointField::FLOAT64)
    shape.origin = detail::originAmong(count, position);
  shape.points.resize(count);
  for (std::size_t i = 0; i < count; ++i)
    shape.points[i] = (position(i) - shape.origin).cast<float>();
  for (const pcl::PCLPointField& field : cloud.fields) {
    if ((field.name != "rgb" && field.name != "rgba") || field.offset + 4UZ > cloud.point_step)
      continue;
    shape.colors.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      shape.colors[i] = unpackColor(static_cast<std::uint32_t>(
          numberAt<std::uint32_t>(&cloud.data[i * cloud.point_step + field.offset])));
    }
  }
  return shape;
}

}  // namespace

Shape toShape(const pcl::PolygonMesh& mesh) {
  Shape shape = verticesOf(mesh.cloud);
  for (const pcl::Vertices& polygon : mesh.polygons) {
    const std::vector<std::uint32_t> corners(polygon.vertices.begin(), polygon.vertices.end());
    if (!corners.empty() &&
        *std::max_element(corners.begin(), corners.end()) >= shape.points.size())
      throw InputError("a polygon of the mesh names a vertex that does not exist");
    const std::size_t first = shape.triangles.size();
    for (std::size_t i = 2; i < corners.size(); ++i)
      shape.triangles.push_back({corners[0], corners[i - 1], corners[i]});
    if (corners.size() > 3)
      mendConcaveFan(shape.points, &shape.triangles[first], corners.size() - 2);
  }
  return shape;
}

pcl::PolygonMesh toPolygonMesh(const Shape& shape) {
  pcl::PolygonMesh mesh;
  pcl::PCLPointCloud2& cloud = mesh.cloud;
  for (const char* name : {"x", "y", "z"}) {
    cloud.fields.push_back({name, cloud.point_step, pcl::PCLPointField::FLOAT32, 1});
    cloud.point_step += sizeof(float);
  }
  cloud.height = 1;
  cloud.width = shape.points.size();
  cloud.row_step = cloud.width * cloud.point_step;
  cloud.data.resize(cloud.row_step);
  for (std::size_t i = 0; i < shape.points.size(); ++i) {
    const Eigen::Vector3f point = shape.position(i).cast<float>();
    std::memcpy(&cloud.data[i * cloud.point_step], point.data(), cloud.point_step);
  }
  for (const Triangle& triangle : shape.triangles)
    mesh.polygons.emplace_back().vertices.assign(triangle.begin(), triangle.end());
  return mesh;
}

}  // namespace shapeseek
