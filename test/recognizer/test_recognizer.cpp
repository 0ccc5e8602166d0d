#include "support/blocks.h"
#include "support/scratch_folder.h"

#include <shapeseek/geometry/sampling.h>
#include <shapeseek/indexing/model_filter.h>
#include <shapeseek/recognition/bow_recognizer.h>

#include <pcl/point_types.h>

#include <numeric>

namespace shapeseek::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

RecognizerOptions only(Tasks tasks) {
  RecognizerOptions options;
  options.tasks = tasks;
  return options;
}

std::vector<NewModel> blocks(std::size_t count) {
  std::vector<NewModel> models;
  models.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    models.push_back({blockName(i), block(i), {{"parity", i % 2 == 0 ? "even" : "odd"}}});
  return models;
}

bool identifies(const Recognizer& recognizer, std::size_t number) {
  const VirtualScan scan = viewOf(block(number));
  return isMatch(recognizer.identify(scan.cloud), blockName(number), scan.scan_from_model);
}

TEST(Recognizer, GrowsFromOneModelWithoutATrainingStep) {
  Recognizer recognizer(Database(), only(Tasks::kIdentify));
  EXPECT_FALSE(identifies(recognizer, 0));
  for (std::size_t number = 0; number < 3; ++number) {
    recognizer.addModel(blockName(number), block(number));
    EXPECT_TRUE(identifies(recognizer, number));
  }
  recognizer.removeModels({"block1"});
  EXPECT_FALSE(identifies(recognizer, 1));
  EXPECT_TRUE(identifies(recognizer, 0));
  EXPECT_THAT(messageOf<UsageError>([&] { recognizer.search(block(0)); }),
              HasSubstr("not indexed for search"));
}

TEST(Recognizer, ChangesNothingOnAWrongCall) {
  Recognizer recognizer(Database(), only(Tasks::kIdentify));
  recognizer.addModel("part", block(0));
  const std::int64_t revision = recognizer.database().revision();
  recognizer.addModel("part", block(0));
  EXPECT_THROW(recognizer.addModel("part", block(1)), UsageError);
  EXPECT_THROW(recognizer.addModel("", block(1)), UsageError);
  EXPECT_THROW(recognizer.addModels({{"good", block(1)}, {"empty", Shape()}}), InputError);
  EXPECT_THROW(recognizer.addModels({{"twin", block(1)}, {"twin", block(2)}}), UsageError);
  EXPECT_THROW(recognizer.removeModels({"part", "unknown"}), UsageError);
  EXPECT_THROW(recognizer.model("unknown"), UsageError);
  EXPECT_EQ(recognizer.database().revision(), revision);

  recognizer.setMetadata("part", {{"colour", "red"}});
  EXPECT_EQ(recognizer.models().at(0).metadata.at("colour"), "red");
  recognizer.replaceModel("part", block(1));
  EXPECT_NEAR(boundingBox(recognizer.model("part")).max().x(), 0.113, 1e-5);
}

TEST(Recognizer, TakesUpAnotherWritersChangesWhenAsked) {
  const ScratchFolder folder;
  Recognizer reader(folder / "parts.db");
  EXPECT_THROW(identifies(reader, 0), DatabaseError);
  EXPECT_THROW(reader.removeModels({"block0"}), DatabaseError);
  EXPECT_THAT(folder.entries(), ElementsAre());

  Recognizer writer(folder / "parts.db", only(Tasks::kIdentify));
  writer.addModel("block0", block(0));
  EXPECT_TRUE(identifies(reader, 0));
  EXPECT_FALSE(reader.refresh());
  writer.addModel("block4", block(4));
  EXPECT_FALSE(identifies(reader, 4));
  EXPECT_TRUE(reader.refresh());
  EXPECT_TRUE(identifies(reader, 4));
}

TEST(Recognizer, DoesNotWaitForAWriterButFinishesTheWorkOfAStoppedOne) {
  const ScratchFolder folder;
  const Database database(folder / "parts.db");
  Recognizer(database, only(Tasks::kIdentify)).addModels({});
  for (const std::size_t number : {0, 4}) {
    std::optional<Writer> writer(std::in_place, database);
    writer->add({packModel(blockName(number), block(number))});
    EXPECT_EQ(Recognizer(database).cascades()->collection()->waiting(), 1);
    writer.reset();
    EXPECT_TRUE(identifies(Recognizer(database), number));
  }
}

TEST(Recognizer, TellsOfItsWaitForAnotherWriter) {
  const Database database;
  std::optional<Writer> other(std::in_place, database);
  RecognizerOptions options;
  options.patience = 0.01;
  EXPECT_THROW(Recognizer(database, options).addModels({}), BusyError);
  options.patience = 5;
  options.progress = [&](std::string_view phase, std::size_t /*done*/, std::size_t /*total*/) {
    EXPECT_EQ(phase, "waiting");
    other.reset();
  };
  EXPECT_NO_THROW(Recognizer(database, options).addModels({}));
}

TEST(Recognizer, FiltersAndUnitsReachBothCascades) {
  std::vector<NewModel> models = blocks(4);
  for (NewModel& model : models) {
    model.shape = transformed(model.shape, Pose::Identity(), 1000);
    model.shape.unit = 0.001;
  }
  Recognizer recognizer;
  recognizer.addModels(models);
  const VirtualScan scan = viewOf(block(2));
  const Identification answer = recognizer.identify(scan.cloud);
  ASSERT_TRUE(isMatch(answer, "block2", scan.scan_from_model));
  EXPECT_DOUBLE_EQ(answer.results[0].scale, 0.001);
  EXPECT_EQ(answer.results[0].metadata.at("parity"), "even");

  ModelCriteria criteria;
  criteria.metadata["PARITY"] = {"odd"};
  criteria.max_size = 0.16;  // Metres. Of the odd ones, block3 is larger.
  IdentifyOptions identifying;
  SearchOptions searching;
  identifying.filter = searching.filter = makeFilter(criteria, recognizer.models());
  for (const Recognition& result : recognizer.identify(scan.cloud, identifying).results)
    EXPECT_EQ(result.model, "block1");
  EXPECT_THAT(recognizer.search(block(2), searching).results,
              ElementsAre(testing::Field(&SearchResult::model, "block1")));
  criteria.metadata["partiy"] = {"odd"};
  EXPECT_THROW(makeFilter(criteria, recognizer.models()), UsageError);
}

TEST(Recognizer, NeedsAMethodOfTheUsersOwnAgain) {
  RecognizerOptions options = only(Tasks::kSearch);
  options.method = makeMethod();
  options.method->surface.points = 500;
  const Database database;
  Recognizer(database, options).addModels(blocks(2));
  EXPECT_THAT(messageOf<UsageError>([&] { Recognizer(database).search(block(1)); }),
              HasSubstr("RecognizerOptions::method"));
  EXPECT_EQ(Recognizer(database, options).search(block(1)).results.at(0).model, "block1");
}

// Its records are of recipes that no release has, so this also tests deriving them again.
TEST(Recognizer, OpensAndAnswersFromFormat1) {
  const ScratchFolder folder;
  std::filesystem::copy(SHAPESEEK_TEST_DATA "/format1.db", folder.path());
  const Recognizer recognizer(folder / "format1.db");
  const std::vector<ModelInfo> models = recognizer.models();
  ASSERT_EQ(models.size(), 3);
  EXPECT_EQ(models[1].metadata, (Metadata{{"supplier", "acme"}}));
  EXPECT_EQ(models[1].source_path, "/parts/block1.stl");
  EXPECT_EQ(models[1].unit, 0.001);
  EXPECT_EQ(recognizer.model("cloud").normals.size(), 400);
  EXPECT_NEAR(boundingBox(recognizer.model("block1")).max().x(), 113, 0.01);
  EXPECT_TRUE(identifies(recognizer, 0));
  EXPECT_TRUE(identifies(recognizer, 1));
  EXPECT_EQ(recognizer.search(block(0)).results.at(0).model, "block0");
  recognizer.database().snapshot()->verify();
}

TEST(Recognizer, AFileOfFormatOneGainsColourAndOneOfFormatTwoOpens) {
  const ScratchFolder folder;
  std::filesystem::copy(SHAPESEEK_TEST_DATA "/format1.db", folder.path());
  std::filesystem::copy(SHAPESEEK_TEST_DATA "/format2.db", folder.path());
  Recognizer old(folder / "format1.db");
  Shape shape = block(2);
  old.addModel("red", shape, {{"flavour", "cherry"}});
  EXPECT_EQ(old.database().snapshot()->formatVersion(), 1);
  shape.colors.assign(shape.points.size(), {200, 0, 0});
  old.addModel("red", shape);
  old.addModel("red", block(2));

  for (const char* name : {"format1.db", "format2.db"}) {
    const Recognizer recognizer(folder / name);
    const Snapshot& models = *recognizer.cascades()->collection();
    models.verify();
    EXPECT_EQ(models.formatVersion(), 2);
    ASSERT_EQ(models.models().size(), 4);
    const auto red = std::ranges::find(models.models(), "red", &ModelInfo::name);
    EXPECT_EQ(red->metadata, (Metadata{{"flavour", "cherry"}}));
    EXPECT_EQ(models.paint(red - models.models().begin()).thickened().at(shape.position(0)),
              (Color{200, 0, 0}));
    EXPECT_TRUE(identifies(recognizer, 1));
  }
}

// Checksums catch damage to the file. These records pass them, as a faulty writer's would.
TEST(Recognizer, RefusesRecordsThatAreCutShort) {
  Recognizer sound;
  sound.addModels(blocks(1));
  const Snapshot::ConstPtr snapshot = sound.database().snapshot();
  const std::int64_t id = snapshot->models()[0].id;
  const Shape scan = viewOf(block(0)).cloud;
  for (const Training& training : snapshot->trainings()) {
    for (const auto& [kind, record] : snapshot->encoded(training, id)) {
      if (kind.find("sketch") != std::string::npos)
        continue;  // Only a large database reads those.
      for (const std::size_t size : {std::size_t{0}, record.size() / 2, record.size() - 1}) {
        const Database copy = sound.database().copyInMemory();
        Writer(copy).addRecords({{training.id, {{id, {{kind, record.substr(0, size)}}}}}}, id);
        const Recognizer damaged(copy);
        EXPECT_THROW((damaged.identify(scan), damaged.search(scan)), DatabaseError) << kind;
      }
    }
  }
}

struct SurveyPoint {
  int station;
  double z, y, x;
};

TEST(BowRecognizer, TakesPclsCloudsAndMeshes) {
  BowRecognizer<pcl::PointNormal> recognizer(Database(), only(Tasks::kIdentify));
  recognizer.addModel("mesh", toPolygonMesh(block(0)));
  recognizer.addModel("source", toPolygonMesh(block(4)));
  recognizer.addModel("cloud", recognizer.getModelCloud("source"));
  recognizer.removeModels({"source"});
  EXPECT_EQ(recognizer.getModelMesh("mesh").polygons.size(), 36);
  EXPECT_NEAR(recognizer.getModelCloud("cloud")[0].getNormalVector3fMap().norm(), 1, 1e-5);

  for (const auto& [name, number] : {std::pair("mesh", 0), std::pair("cloud", 4)}) {
    const VirtualScan scan = viewOf(block(number));
    auto cloud = toPointCloud<pcl::PointNormal>(scan.cloud);
    EXPECT_TRUE(isMatch(recognizer.identify(cloud), name, scan.scan_from_model)) << name;

    // The same points among others.
    pcl::Indices indices(cloud.size());
    std::iota(indices.begin(), indices.end(), 0);
    cloud += toPointCloud<pcl::PointNormal>(viewOf(block(7)).cloud);
    EXPECT_TRUE(isMatch(recognizer.identify(cloud, indices), name, scan.scan_from_model)) << name;
    EXPECT_THROW(recognizer.identify(cloud, pcl::Indices{-1}), InputError);
  }

  const Camera camera = Camera::lookingAt({0.2F, 0.4F, 0.4F}, {0.05F, 0.03F, 0.02F}, 0.1F, 200);
  const auto frame = toPointCloud<pcl::PointNormal>(toCloud(renderMesh(block(0), camera)));
  ASSERT_TRUE(frame.isOrganized() && std::isnan(frame[0].x));
  EXPECT_TRUE(isMatch(recognizer.identify(frame), "mesh", camera.camera_from_shape));
}

TEST(BowRecognizer, TakesAConcavePolygonForWhatItCovers) {
  Shape corners;
  corners.points = {{2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}, {0, 0, 0}, {2, 0, 0}};
  pcl::PolygonMesh letter_l = toPolygonMesh(corners);
  letter_l.polygons.emplace_back().vertices = {0, 1, 2, 3, 4, 5};
  EXPECT_FLOAT_EQ(surfaceArea(toShape(letter_l)), 3);
}

TEST(BowRecognizer, TakesAUsersPointTypeWithSurveyCoordinates) {
  BowRecognizer<SurveyPoint> recognizer(Database(), only(Tasks::kIdentify));
  recognizer.setModelUnit(0.001);
  recognizer.setScanUnit(1);
  recognizer.addModel("part", toPolygonMesh(transformed(block(1), Pose::Identity(), 1000)));
  const Pose survey_from_model(Eigen::Translation3d(4.5e5, 5.4e6, 300));
  const VirtualScan scan = viewOf(block(1));
  Shape surveyed = transformed(scan.cloud, survey_from_model * scan.scan_from_model.inverse());
  surveyed.sensor.reset();
  EXPECT_TRUE(
      isMatch(recognizer.identify(toPointCloud<SurveyPoint>(surveyed)), "part", survey_from_model));
}

}  // namespace
}  // namespace shapeseek::test
