#include "captures.h"

#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/sampling.h>

#include <algorithm>
#include <map>

#include "synthetic/solids.h"

namespace shapeseek::train {
namespace {

// What the object lies on: up . x = level, in its frame.
struct Table {
  Eigen::Vector3f up;
  float level;
};

// What stays the same from one view of an object to the next.
struct Setup {
  Sphere sphere;
  float range;  // In radii.
  int pixels;   // Across the sphere.
  SensorFaults faults;
  std::optional<Table> table;
  Shape clutter;

  float pixel() const { return 2 * sphere.radius / static_cast<float>(pixels); }
};

Table drawTable(const Shape& object, Random& random) {
  Eigen::Vector3f up = random.direction();
  if (random.uniform() < 0.7F) {
    const int axis = static_cast<int>(random.below(3));
    up = std::copysign(1.F, up[axis]) * Eigen::Vector3f::Unit(axis);
  }
  float level = DepthImage::kEmpty;
  for (const Eigen::Vector3f& point : object.points)
    level = std::min(level, up.dot(point));
  return {up, level};
}

// A third of the views are from nearly straight above, as in a robot cell.
Eigen::Vector3f drawDirection(const std::optional<Table>& table, Random& random) {
  Eigen::Vector3f any = random.direction();
  if (!table)
    return any;
  if (random.uniform() < 0.33F)
    return (table->up + 0.35F * any).normalized();
  return (any + (std::abs(any.dot(table->up)) - any.dot(table->up) + 0.15F) * table->up)
      .normalized();
}

// Other items beside the object and before it.
Shape drawClutter(const std::vector<Item>& others, const Sphere& sphere,
                  const Eigen::Vector3f& direction, Random& random) {
  Shape clutter;
  for (std::size_t count = 1 + random.below(3); count > 0; --count) {
    const Shape& other = others[random.below(others.size())].object;
    const Eigen::Vector3f aside =
        random.uniform(0.6F, 1.4F) * direction.cross(random.direction()).normalized();
    const Eigen::Vector3f place =
        sphere.centre + sphere.radius * (aside + random.uniform(0.2F, 1.6F) * direction);
    const double scale =
        random.uniform(0.6F, 1.2F) * sphere.radius / boundingSphere(other.points).radius;
    synthetic::append(
        clutter,
        transformed(other, Eigen::Translation3d(place.cast<double>()) * random.pose(), scale));
  }
  return clutter;
}

// The object on a rod or a plate, which no mask parts from it.
Shape onFixture(Shape object, const Sphere& sphere, Random& random) {
  const Table table = drawTable(object, random);
  const Eigen::Vector3f foot = std::ranges::min(
      object.points, {}, [&](const Eigen::Vector3f& point) { return table.up.dot(point); });
  const bool is_rod = random.uniform() < 0.5F;
  const double radius =
      sphere.radius * (is_rod ? random.uniform(0.08F, 0.25F) : random.uniform(0.5F, 1.1F));
  const double length = sphere.radius * (is_rod ? random.uniform(0.4F, 1) : 0.02F);
  const Eigen::Vector3f place =
      is_rod ? foot : sphere.centre + (table.level - table.up.dot(sphere.centre)) * table.up;
  synthetic::append(object,
                    synthetic::extrude(synthetic::circle({0, 0}, radius, 24), {}, -length, 0),
                    synthetic::along(table.up.cast<double>(), place.cast<double>()));
  return object;
}

void drawTableTop(const Table& table, float farthest, DepthImage& image) {
  const Pose& pose = image.camera.camera_from_shape;
  const Eigen::Vector3f up = pose.linear().cast<float>() * table.up;
  const float level = table.level + up.dot(pose.translation().cast<float>());
  for (int v = 0, i = 0; v < image.camera.height; ++v) {
    for (int u = 0; u < image.camera.width; ++u, ++i) {
      const float depth =
          level / up.dot(image.camera.unproject(static_cast<float>(u), static_cast<float>(v), 1));
      if (depth > 0 && depth < farthest)
        image.depth[i] = std::min(image.depth[i], depth);
    }
  }
}

// Whether any, or with a negative margin all, of some pixels around one are in the mask.
bool isInGrownMask(const DepthImage& mask, int u, int v, int margin) {
  const int slant = margin * 7 / 10;
  const std::array<std::pair<int, int>, 9> around{{{0, 0},
                                                   {margin, 0},
                                                   {-margin, 0},
                                                   {0, margin},
                                                   {0, -margin},
                                                   {slant, slant},
                                                   {slant, -slant},
                                                   {-slant, slant},
                                                   {-slant, -slant}}};
  const auto is_in = [&](const auto& step) {
    return mask.at(u + step.first, v + step.second) < DepthImage::kEmpty;
  };
  return margin < 0 ? std::ranges::all_of(around, is_in) : std::ranges::any_of(around, is_in);
}

// One view in its camera's frame, cut out by a mask that is too tight or too wide, or by taking
// the table away.
Capture captureView(const Shape& object, const Setup& setup, const Eigen::Vector3f& direction,
                    Random& random) {
  const Sphere& sphere = setup.sphere;
  const float range = setup.range * sphere.radius;
  const Camera camera = Camera::lookingAt(sphere.centre + range * direction, sphere.centre,
                                          1.15F * sphere.radius, setup.pixels * 115 / 100);
  DepthImage mask = renderMesh(object, camera);
  DepthImage image = renderMesh(setup.clutter, camera);
  if (setup.table)
    drawTableTop(*setup.table, range + 3 * sphere.radius, image);
  for (std::size_t i = 0; i < image.depth.size(); ++i) {
    if (mask.depth[i] < image.depth[i])
      image.depth[i] = mask.depth[i];
    else
      mask.depth[i] = DepthImage::kEmpty;
  }
  addFaults(image, setup.faults, random);

  const float way = random.uniform();
  const bool takes_table = setup.table && way < 0.25F;
  const float clearance = setup.pixel() * random.uniform(1, 4) + 3 * setup.faults.noise;
  int margin = static_cast<int>(std::lround(1.2F * random.normal()));
  if (takes_table || way > 0.9F)
    margin = 3 + static_cast<int>(random.below(takes_table ? 1 : 8));
  // A mask from a colour image is a little to one side of the depth image.
  const float shift = setup.faults.bias > 0 && random.uniform() < 0.4F ? 0.015F * setup.pixels : 0;
  const auto across = static_cast<int>(shift * random.normal());
  const auto down = static_cast<int>(shift * random.normal());
  const float gate = sphere.radius * random.uniform(1.05F, 1.6F);
  const Pose model_from_scan = camera.camera_from_shape.inverse();
  Capture capture{{}, camera.camera_from_shape};
  const Shape all = toCloud(image);
  for (int v = 0, i = 0; v < camera.height; ++v) {
    for (int u = 0; u < camera.width; ++u, ++i) {
      if (!all.points[i].allFinite() || !isInGrownMask(mask, u + across, v + down, margin))
        continue;
      const Eigen::Vector3f at = (model_from_scan * all.points[i].cast<double>()).cast<float>();
      if ((at - sphere.centre).norm() < gate &&
          (!takes_table || setup.table->up.dot(at) > setup.table->level + clearance))
        capture.cloud.points.push_back(all.points[i]);
    }
  }
  return capture;
}

// In the model's frame, and registered to within a part of a pixel.
Capture captureFused(const Shape& object, const Setup& setup, std::size_t views, Random& random) {
  Capture fused{{}, Pose::Identity()};
  const float error = setup.faults.bias * random.uniform();
  for (std::size_t view = 0; view < views; ++view) {
    const Eigen::Vector3f direction = drawDirection(setup.table, random);
    const Capture one = captureView(object, setup, direction, random);
    const Pose back = Eigen::Translation3d((error * random.direction()).cast<double>()) *
                      one.scan_from_model.inverse();
    for (const Eigen::Vector3f& point : one.cloud.points)
      fused.cloud.points.emplace_back((back * point.cast<double>()).cast<float>());
  }
  return fused;
}

void keepPiece(Points& points, Random& random) {
  if (points.empty())
    return;
  const Eigen::Vector3f centre = points[random.below(points.size())];
  std::vector<float> distances;
  for (const Eigen::Vector3f& point : points)
    distances.push_back((point - centre).norm());
  const float reach = quantile(distances, random.uniform(0.18F, 0.5F));
  std::erase_if(points, [&](const Eigen::Vector3f& at) { return (at - centre).norm() > reach; });
}

Points voxelCentroids(const Points& points, float cell) {
  std::map<std::array<int, 3>, Eigen::Vector4f> sums;
  for (const Eigen::Vector3f& point : points) {
    if (!point.allFinite())
      continue;
    const Eigen::Array3i at = (point.array() / cell).floor().cast<int>();
    sums.try_emplace({at.z(), at.y(), at.x()}, Eigen::Vector4f::Zero()).first->second +=
        point.homogeneous();
  }
  Points centroids;
  for (const auto& [at, sum] : sums)
    centroids.emplace_back(sum.hnormalized());
  return centroids;
}

}  // namespace

SensorFaults drawFaults(bool is_biased, float pixel, Random& random) {
  using enum SensorKind;
  constexpr std::array kKinds{kStructuredLight, kStructuredLight, kStructuredLight, kStereo,
                              kStereo,          kStereo,          kTimeOfFlight,    kTimeOfFlight,
                              kLaser,           kLaser,           kLaser,           kLidar};
  if (is_biased)
    return drawSensor(kKinds[random.below(kKinds.size())], pixel, random);
  SensorFaults faults;
  faults.noise =
      pixel * (random.uniform() < 0.12F ? random.uniform(0, 0.1F) : random.logUniform(0.1F, 1.2F));
  faults.correlation = random.uniform(0, 4);
  faults.grazing_angle = std::max(random.uniform(-0.1F, 0.35F), 0.F);
  faults.flying_share = std::max(random.uniform(-0.2F, 0.5F), 0.F);
  return faults;
}

Pose deliver(Shape& cloud, float cell, Random& random) {
  const Pose motion = random.uniform() < 0.3F ? random.pose(1) : Pose::Identity();
  cloud.sensor.reset();
  cloud = transformed(std::move(cloud), motion);
  if (const float way = random.uniform(); way < 0.15F) {
    cloud.points = voxelCentroids(cloud.points, cell * random.logUniform(0.5F, 2));
    cloud.width = 0;
  } else if (way < 0.19F && cloud.width == 0) {
    cloud.points =
        thinnedTo(cloud.points, static_cast<std::size_t>(random.logUniform(150, 2000)), random);
  }
  return motion;
}

Capture captureCutOut(const Shape& part, bool is_biased, const std::vector<Item>& others,
                      Random& random) {
  Setup setup{.sphere = boundingSphere(part.points),
              .range = random.logUniform(4, 25),
              .pixels = static_cast<int>(random.logUniform(is_biased ? 48 : 70, 230)),
              .faults = {},
              .table = {},
              .clutter = {}};
  setup.faults = drawFaults(is_biased, setup.pixel(), random);
  if (random.uniform() < (is_biased ? 0.8F : 0.2F))
    setup.table = drawTable(part, random);

  const Shape object = random.uniform() < 0.05F ? onFixture(part, setup.sphere, random) : part;

  Capture capture;
  if (const float kind = random.uniform() * (is_biased ? 3 : 1); kind < 0.4F) {
    const bool is_piece = kind < 0.2F;
    capture = captureFused(object, setup, is_piece ? 6 : 2 + random.below(4), random);
    if (is_piece)
      keepPiece(capture.cloud.points, random);
    capture.scan_from_model = random.pose(1);
    capture.cloud = transformed(std::move(capture.cloud), capture.scan_from_model);
  } else {
    const Eigen::Vector3f direction = drawDirection(setup.table, random);
    if (const float hidden = random.uniform(); hidden < (is_biased ? 0.35F : 0.1F))
      setup.clutter = drawClutter(others, setup.sphere, direction, random);
    else if (hidden > (is_biased ? 0.9F : 0.65F))
      setup.faults.hidden_share = random.uniform(0.1F, 0.5F);
    capture = captureView(object, setup, direction, random);
  }
  capture.scan_from_model =
      deliver(capture.cloud, setup.sphere.radius / 22, random) * capture.scan_from_model;
  return capture;
}

}  // namespace shapeseek::train
