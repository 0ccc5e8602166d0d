#include "io/files.h"

#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/synthetic/parts.h>

namespace shapeseek::test {
namespace {

class OneAnswer : public FileTest {
 protected:
  OneAnswer() {
    recognizer_.addModels({{"figure", figure_}, {"lever", makePart("lever", 0).mesh}});
  }

  // The file, which lies `shift` away from the shape, gets the shape's answer.
  void expectSame(const Shape& shape, const std::filesystem::path& file,
                  const Eigen::Vector3d& shift = Eigen::Vector3d::Zero(), double tolerance = 1e-6) {
    if (!expected_)
      expected_ = recognizer_.identify(shape);
    const Identification answer = recognizer_.identify(readShape(file));
    ASSERT_TRUE(answer.match && expected_->match) << file;
    EXPECT_EQ(answer.results[0].model, "figure") << file;
    const Pose pose = Eigen::Translation3d(-shift) * *answer.results[0].scan_from_model;
    EXPECT_LT((pose.matrix() - expected_->results[0].scan_from_model->matrix()).norm(), tolerance)
        << file;
  }

  void expectSameInEachVariant(const Shape& shape, const std::string& extension) {
    writeShape(path("plain." + extension), shape);
    expectSame(shape, path("plain." + extension));
    writeShape(path("text." + extension), shape, {{}, true});
    const std::string text(FileBytes(path("text." + extension)).view());
    expectSame(shape,
               saved("windows." + extension, "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n\r\n")));
    expectSame(shape, saved("tabs." + extension, replaced(replaced(text, " ", "\t"), "\n", "\r")));
  }

  Shape figure_ = makePart("figure", 0).mesh;
  Recognizer recognizer_;
  std::optional<Identification> expected_;
};

TEST_F(OneAnswer, ForAScanInEveryFormat) {
  const Shape scan = scanShape(figure_).cloud;
  for (const char* extension : {"ply", "pcd", "off", "obj", "xyz", "csv", "TXT"})
    expectSameInEachVariant(scan, extension);
  const std::string csv(FileBytes(path("text.csv")).view());
  expectSame(scan,
             saved("Müller's \"1\".CSV", "Scan 1\n" + replaced(replaced(csv, ",", ";"), ".", ",")));
  const std::string xyz(FileBytes(path("text.xyz")).view());
  expectSame(scan, saved("a.pts", std::to_string(scan.points.size()) + '\n' + xyz));
  expectSame(scan, saved("holes.xyz", "0 0 0\nnan nan nan\n" + xyz + "inf 0 1\n0 0 0\n"));
}

TEST_F(OneAnswer, ForAScanAtSurveyCoordinates) {
  const Shape scan = scanShape(figure_).cloud;
  const Eigen::Vector3d shift(5'400'000, 600'000, 300);
  for (const char* name : {"a.ply", "a.pcd", "a.xyz"}) {
    writeShape(path(name), transformed(scan, Pose(Eigen::Translation3d(shift))));
    expectSame(scan, path(name), shift, 0.01);  // The sensor's position is lost, or rounded.
  }
}

TEST_F(OneAnswer, ForAMeshInEveryFormatAndWithUselessFaces) {
  for (const char* extension : {"ply", "off", "obj", "stl"})
    expectSameInEachVariant(figure_, extension);
  Shape littered = figure_;
  littered.points.emplace_back(9, 9, 9);
  littered.triangles.insert(littered.triangles.end(), {{0, 0, 1}, figure_.triangles[5]});
  writeShape(path("littered.ply"), littered);
  expectSame(figure_, path("littered.ply"));
}

}  // namespace
}  // namespace shapeseek::test
