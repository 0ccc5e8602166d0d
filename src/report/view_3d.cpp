#include "report/view_3d.h"

#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/report/answers.h>

#include <format>
#include <map>
#include <ranges>

#include "geometry/decimation.h"
#include "report/markup.h"
#include "report/posed_solid.h"

namespace shapeseek::html {
namespace {

constexpr std::size_t kBytesPerPoint = 10;
constexpr std::size_t kBytesPerTriangle = 13;
constexpr std::size_t kMostTriangles = 60'000;  // Their corners are numbered in 16 bits.
constexpr std::size_t kFewestOfScan = 8000;     // Triangles. Fewer show less than points do.

template <typename T>
Json packedJson(const std::vector<T>& values) {
  return base64({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

// What is drawn of a shape, and which of its points those are.
struct Drawn {
  Shape shape;
  std::vector<std::size_t> sources;
};

Drawn drawnAsPoints(const Shape& shape, std::size_t bytes) {
  Random random(0);
  Drawn drawn;
  drawn.shape.origin = shape.origin;
  const std::size_t count = shape.points.size();
  drawn.sources = thinnedIndices(count, std::min(count, bytes / kBytesPerPoint), random);
  std::erase_if(drawn.sources, [&](std::size_t i) { return !shape.points[i].allFinite(); });
  drawn.shape.points = select(shape.points, drawn.sources);
  return drawn;
}

Drawn drawnAsMesh(const Shape& mesh, std::size_t bytes) {
  Drawn drawn;
  drawn.shape.origin = mesh.origin;
  drawn.shape.triangles = fewerTriangles(mesh, std::min(bytes / kBytesPerTriangle, kMostTriangles));
  std::map<std::uint32_t, std::uint32_t> numbers;
  for (std::uint32_t& corner : drawn.shape.triangles | std::views::join) {
    if (numbers.emplace(corner, numbers.size()).second)
      drawn.sources.push_back(corner);
    corner = numbers[corner];
  }
  drawn.shape.points = select(mesh.points, drawn.sources);
  return drawn.sources.size() > UINT16_MAX || drawn.sources.empty() ? drawnAsPoints(mesh, bytes)
                                                                    : drawn;
}

// Places in the viewer's axes, where the unit sphere is around what matters.
class ViewFrame {
 public:
  static constexpr float kReach = 2;  // Of the 16-bit numbers, in radii.

  ViewFrame(const std::vector<const Shape*>& framed, const Attitude& attitude)
      : attitude_(Eigen::Vector3f(1, -1, -1).asDiagonal() * attitude) {
    Eigen::AlignedBox3d box;
    for (const Shape* shape : framed)
      box.extend(boundingBox(*shape));
    centre_ = box.center();
    for (const Shape* shape : framed) {
      for (std::size_t i = 0; i < shape->points.size(); ++i)
        radius_ = std::max(radius_, (shape->position(i) - centre_).norm());
    }
  }

  Eigen::Vector3f place(const Eigen::Vector3d& point) const {
    return attitude_ * ((point - centre_) / radius_).cast<float>();
  }

  Json json(const Shape& shape) const {
    std::vector<std::int16_t> points;
    for (std::size_t i = 0; i < shape.points.size(); ++i) {
      for (const float value : place(shape.position(i)))
        points.push_back(
            static_cast<std::int16_t>(std::clamp(value / kReach, -1.F, 1.F) * INT16_MAX));
    }
    std::vector<std::uint16_t> corners;
    corners.append_range(shape.triangles | std::views::join);
    return Json::object().add("points", packedJson(points)).add("corners", packedJson(corners));
  }

  Json json(const View3d::Mark& mark) const {
    return Json::object()
        .add("label", mark.label)
        .add("place", Json::array(place(mark.place)))
        .add("size", static_cast<float>(mark.size / radius_))
        .add("side", mark.side ? Json::array((attitude_ * *mark.side).eval()) : Json());
  }

 private:
  Attitude attitude_;
  Eigen::Vector3d centre_;
  double radius_ = std::numeric_limits<float>::min();
};

// From -127 to 127 over the range, and -128 for none.
Json levelsJson(const View3d& view, const Drawn& scan) {
  const std::vector<float> distances = view.distances != nullptr
                                           ? select(*view.distances, scan.sources)
                                           : PosedSolid(view.models[0]).distancesOf(scan.shape);
  const auto level = [&](float distance) {
    return static_cast<std::int8_t>(
        std::isnan(distance) ? INT8_MIN
                             : std::round(127 * std::clamp(distance / view.range, -1., 1.)));
  };
  return packedJson(distances | std::views::transform(level) | std::ranges::to<std::vector>());
}

Drawn drawnScan(const View3d& view, const std::vector<const Shape*>& models, std::size_t bytes) {
  const Shape& given = *view.scan;
  Shape clean = view.distances == nullptr ? cleaned(given) : Shape();
  const Shape& scan = view.distances == nullptr ? clean : given;
  if (scan.isMesh() && bytes >= kFewestOfScan * kBytesPerTriangle && !view.is_scene)
    return drawnAsMesh(scan, bytes);
  if (Random random(0); clean.isMesh())
    clean.points = sampleMesh(clean, bytes / kBytesPerPoint, random).points;
  if (view.is_scene && !models.empty()) {
    const ViewFrame frame(models, view.attitude);
    std::erase_if(clean.points, [&](const Eigen::Vector3f& point) {
      return frame.place(clean.origin + point.cast<double>()).norm() > 0.9F * ViewFrame::kReach;
    });
  }
  return drawnAsPoints(scan, bytes);
}

}  // namespace

std::string viewMarkup(const View3d& view, std::size_t bytes) {
  std::vector<Shape> models;
  for (const Shape& model : view.models) {
    const std::size_t share = bytes * 2 / 5 / view.models.size();
    models.push_back(
        (model.isMesh() ? drawnAsMesh(model, share) : drawnAsPoints(model, share)).shape);
  }
  auto framed = models | std::views::transform([](const Shape& one) { return &one; }) |
                std::ranges::to<std::vector>();
  const Drawn scan = view.scan != nullptr ? drawnScan(view, framed, bytes * 3 / 5) : Drawn();
  if (!view.is_scene || framed.empty())
    framed.push_back(&scan.shape);
  const ViewFrame frame(framed, view.attitude);

  Json data = Json::object();
  data.add("isScene", view.is_scene)
      .add("scan", frame.json(scan.shape))
      .add("highlights", frame.json(view.highlights))
      .add("models", Json::array(models, [&](const Shape& one) { return frame.json(one); }))
      .add("marks",
           Json::array(view.marks, [&](const View3d::Mark& one) { return frame.json(one); }));
  if (view.scan != nullptr && !view.is_scene && !models.empty()) {
    data.add("scale", Json::object()
                          .add("levels", levelsJson(view, scan))
                          .add("tolerance", view.tolerance)
                          .add("range", view.range)
                          .add("unit", unitText(view.scan->unit)));
  }
  return std::format("<scan-view data-view=\"{}\"></scan-view>\n", escaped(data.text()));
}

}  // namespace shapeseek::html
