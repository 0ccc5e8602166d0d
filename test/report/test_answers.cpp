#include "support/solids.h"

#include <shapeseek/report/aligned.h>
#include <shapeseek/report/answers.h>
#include <shapeseek/report/text_table.h>

#include <gmock/gmock.h>

namespace shapeseek {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

TEST(Json, KeepsAnyTextAndNumberValid) {
  const Json json = Json::object()
                        .add("a\"\n", "é\\\xff")
                        .add("numbers", Json::array(std::vector{0.1, 5400000.0001, double{NAN}}))
                        .add("none", std::optional<int>())
                        .add("empty", Json::array());
  EXPECT_EQ(
      json.text(),
      R"({"a\"\n": "é\\�", "numbers": [0.1, 5400000.0001, null], "none": null, "empty": []})");
}

TEST(Json, WritesAPoseRowByRowOrNull) {
  Identification answer;
  answer.results.resize(2);
  answer.results[0].scan_from_model = Pose(Eigen::Translation3d(7, 8, 9));
  const std::string text = identificationJson("scan.pcd", answer).text();
  EXPECT_THAT(text, HasSubstr(R"("query": "scan.pcd", "match": false, "ambiguous": false)"));
  EXPECT_THAT(text, HasSubstr(R"("pose": [1, 0, 0, 7, 0, 1, 0, 8, 0, 0, 1, 9, 0, 0, 0, 1])"));
  EXPECT_THAT(text, HasSubstr(R"("pose": null)"));
}

TEST(TextTable, AlignsColumnsAndDisarmsControlCharacters) {
  TextTable table({"model", "unused", "score"});
  table.addRow({"größe", "", "0.5"});
  table.addRow({"\x1b[2J", "", "12"});
  EXPECT_EQ(table.text(), "model    score\ngröße      0.5\n\\x1b[2J     12\n");
}

TEST(UnitHint, NamesTheFlagForTheScanOrTheModels) {
  EXPECT_THAT(unitHint(0.001, {}), HasSubstr("scan is in mm, give --unit mm"));
  EXPECT_THAT(unitHint(1000, {}), HasSubstr("index them with --unit mm"));
}

TEST(Aligned, MeasuresTheDistanceFromFacesNotVertices) {
  Shape scan;
  scan.origin = {0, 0, 1};
  scan.points = {{0.3F, 0.2F, 0}, {0.3F, 0.2F, 0.05F}, {NAN, 0, 0}};
  EXPECT_THAT(distancesFromModels(scan, {boxMesh(2, 2, 2)}),
              ElementsAre(FloatNear(0, 1e-5F), FloatNear(0.05F, 1e-5F), INFINITY));
}

TEST(Aligned, GivesEachScanFilesOfItsOwn) {
  EXPECT_THAT(distinctStems({"a/1.pcd", "b/1.pcd", "1-2.ply"}), ElementsAre("1", "1-2", "1-2-3"));
}

}  // namespace
}  // namespace shapeseek
