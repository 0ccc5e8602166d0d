// A descriptor of your own, with all of Knopp et al.'s stages after it.

#include <shapeseek/common/random.h>
#include <shapeseek/features/point_describer.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/synthetic/parts.h>

#include <iostream>

using namespace shapeseek;  // NOLINT(google-build-using-namespace)

// How far the rest of the surface is from a point.
struct DistanceHistogram : PointDescriber {
  DistanceHistogram() : PointDescriber(200) {}

  std::string name() const override { return "distance-histogram/1"; }

  Matrix describeAt(const Surface& surface, const Points& points, const Points&) const override {
    Matrix rows(points.size(), 17);
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (const Eigen::Vector3f& other : surface.points)
        rows(i, 8 * (other - points[i]).norm() / surface.radius) += 1.F / surface.points.size();
    }
    return rows;
  }
};

int main() {
  RecognizerOptions options;
  options.method = makeMethod("knopp");
  options.method->channels[0].describer = std::make_shared<DistanceHistogram>();
  options.tasks = Tasks::kSearch;
  Recognizer recognizer(Database(), options);
  for (const char* family : {"bolt", "flange", "housing", "lever"})
    recognizer.addModel(family, makePart(family, 0).mesh);

  const Shape query = transformed(makePart("flange", 0, {20}).mesh, Random(1).pose(), 3);
  const std::string found = recognizer.search(query).results.at(0).model;
  std::cout << "The turned and remeshed flange is most like the " << found << '\n';
  return found == "flange" ? 0 : 1;
}
