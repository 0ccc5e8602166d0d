#include <shapeseek/common/error.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/render.h>
#include <shapeseek/geometry/surface.h>

#include "report/pictures.h"

#include <png.h>
#include <Eigen/Eigenvalues>

namespace shapeseek::html {
namespace {

constexpr int kShades = 15;        // With none for the background, a pixel takes four bits.
constexpr float kEyeDistance = 6;  // In radii.

Attitude attitudeAlong(const Eigen::Vector3f& forward, const Eigen::Vector3f& rough_down) {
  const Eigen::Vector3f z = forward.isZero(0) ? Eigen::Vector3f::UnitZ() : forward.normalized();
  const Eigen::Vector3f across = rough_down.cross(z);
  const Eigen::Vector3f x = across.norm() > 0.1F ? across.normalized() : z.unitOrthogonal();
  Attitude attitude;
  attitude << x.transpose(), z.cross(x).transpose(), z.transpose();
  return attitude;
}

// Fits the points into the unit sphere, in the picture's axes. Returns the factor.
float centreAndTurn(Points& points, const Attitude& attitude) {
  Eigen::AlignedBox3f box;
  for (Eigen::Vector3f& point : points)
    box.extend(point = attitude * point);
  float radius = std::numeric_limits<float>::min();
  for (Eigen::Vector3f& point : points)
    radius = std::max(radius, (point -= box.center()).norm());
  for (Eigen::Vector3f& point : points)
    point /= radius;
  return 1 / radius;
}

std::string greyPng(const std::vector<std::uint8_t>& shades, int pixels) {
  std::array<std::array<std::uint8_t, 2>, 1 + kShades> grey_and_alpha{};
  for (int shade = 1; shade <= kShades; ++shade)
    grey_and_alpha[shade] = {static_cast<std::uint8_t>(55 + 10 * shade), UINT8_MAX};
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = image.height = pixels;
  image.format = PNG_FORMAT_GA | PNG_FORMAT_FLAG_COLORMAP;
  image.colormap_entries = grey_and_alpha.size();
  std::size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, shades.data(), 0,
                                 grey_and_alpha.data()))
    throw Error(std::string("cannot draw a picture: ") + image.message);
  bytes.resize(size);
  return bytes;
}

}  // namespace

Attitude attitudeFromSensor(const Shape& shape) {
  const Pose sensor = shape.sensor.value_or(Pose::Identity());
  return attitudeAlong((boundingBox(shape).center() - sensor.translation()).cast<float>(),
                       sensor.linear().col(1).cast<float>());
}

Attitude attitudeOf(const Shape& shape) {
  const Surface surface = makeSurface(shape, {500});
  if (surface.viewpoint)
    return attitudeAlong(surface.centre - *surface.viewpoint, Eigen::Vector3f::UnitY());
  Eigen::Matrix3f scatter = Eigen::Matrix3f::Zero();
  for (const Eigen::Vector3f& point : surface.points)
    scatter += (point - surface.centre) * (point - surface.centre).transpose();
  const Eigen::Matrix3f axes =
      Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f>().computeDirect(scatter).eigenvectors();
  return attitudeAlong(axes * Eigen::Vector3f(1, 0.55F, 0.4F), axes.col(1));
}

std::string thumbnail(const Shape& shape, const Attitude& attitude, int pixels) {
  const float focal_length = 0.48F * kEyeDistance * static_cast<float>(pixels);
  const float middle = static_cast<float>(pixels - 1) / 2;
  Camera camera{pixels, pixels, focal_length, focal_length, middle, middle};
  camera.camera_from_shape.translation().z() = kEyeDistance;

  DepthImage image;
  Points normals;  // Of the image's sources.
  if (shape.isMesh()) {
    Shape mesh = cleaned(shape);
    centreAndTurn(mesh.points, attitude);
    image = renderMesh(mesh, camera);
    for (const auto& [a, b, c] : mesh.triangles)
      normals.push_back((mesh.points[b] - mesh.points[a]).cross(mesh.points[c] - mesh.points[a]));
  } else {
    Surface surface = makeSurface(shape, {12'000});
    const float factor = centreAndTurn(surface.points, attitude);
    image = renderPoints(surface.points, 1.6F * surface.spacing * factor, camera);
    for (const Eigen::Vector3f& normal : surface.normals)
      normals.emplace_back(attitude * normal);
  }

  const Eigen::Vector3f light = Eigen::Vector3f(0.35F, 0.45F, 1).normalized();
  std::vector<std::uint8_t> shades(image.depth.size());
  for (std::size_t i = 0; i < image.depth.size(); ++i) {
    if (image.depth[i] == DepthImage::kEmpty)
      continue;
    const float lit = std::abs(normals[image.source[i]].normalized().dot(light));
    shades[i] = static_cast<std::uint8_t>(1.5F + (kShades - 1) * lit);
  }
  return greyPng(shades, pixels);
}

}  // namespace shapeseek::html
