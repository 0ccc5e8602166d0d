#include <gmock/gmock.h>
#include <shapeseek/evaluation/ranking_measures.h>
#include <shapeseek/io/label_file.h>
#include <shapeseek/report/retrieval_report.h>

#include "io/files.h"

namespace shapeseek {
namespace {

using testing::HasSubstr;

TEST(RankingMeasures, FollowTheirDefinitions) {
  // Three of four relevant models come back, at ranks 2, 4 and 8 of 40.
  std::vector<bool> is_right(40);
  is_right[1] = is_right[3] = is_right[7] = true;
  RankingMeasures measures = measureRanking(is_right, 4);
  EXPECT_EQ(measures.nearest_neighbour, 0);
  EXPECT_EQ(measures.first_tier, 0.5);
  EXPECT_EQ(measures.second_tier, 0.75);
  EXPECT_DOUBLE_EQ(measures.e_measure, 2 / (32. / 3 + 4. / 3));
  EXPECT_DOUBLE_EQ(measures.dcg, (1 + 1. / 2 + 1. / 3) / (2 + 1 / std::log2(3) + 1. / 2));
  EXPECT_DOUBLE_EQ(measures.average_precision, (1. / 2 + 2. / 4 + 3. / 8) / 4);
  EXPECT_EQ(measures.precision[9], 0.5);
  EXPECT_EQ(measures.precision[10], 0.375);
  EXPECT_EQ(measures.precision[15], 0);

  measures.add(measureRanking({true}, 1));
  measures.add(measureRanking({false}, 0));
  EXPECT_EQ(measures.queries, 2);
  EXPECT_EQ(measures.first_tier, 0.75);
}

TEST(Curves, KeepUsersTextAsText) {
  const RankingMeasures perfect = measureRanking({true}, 1);
  const std::vector<RetrievalFigures> figures{{"a", perfect, {{"=1+<b>&\x01\xff", perfect}}, {}}};
  EXPECT_THAT(curvesCsv(figures), HasSubstr("a,,,1.00,1.0000\na,'=1+<b>"));
  const std::string svg = curvesSvg(figures, "</text>");
  EXPECT_THAT(svg, HasSubstr("1.000 =1+&#60;b&#62;&#38;"));
  EXPECT_THAT(svg, HasSubstr(">&#60;/text&#62;<"));
  EXPECT_EQ(svg.find_first_of("\x01\xff"), std::string::npos);
}

class LabelFiles : public test::FileTest {
 protected:
  LabelFiles() {
    for (const char* name : {"db/m7/m7", "gears/Spur", "gears/a", "bolts/a"}) {
      models_.emplace_back().name = name;
      models_.back().source_path = std::string("/cad/") + name + ".stl";
    }
  }

  std::vector<ModelInfo> models_;
};

TEST_F(LabelFiles, NameModelsAsPeopleDo) {
  const auto table = saved("a.csv",
                           "My "
                           "labels\r\n\r\nFile;Class\r\nSPUR.stl;Gear\r\nC:\\cad\\gears\\a.STL;"
                           "gear\r\nbolts/a;\r\ngone;nut\r\n");
  EXPECT_EQ(readLabels(table, models_),
            (Labels{{"gears/Spur", "Gear"}, {"gears/a", "Gear"}, {"gone", "nut"}}));
  EXPECT_THROW(readLabels(saved("b.csv", "model,class\na,gear\n"), models_), InputError);
  EXPECT_THROW(readLabels(saved("c.csv", "model,class\nspur,gear\ngears/Spur,nut\n"), models_),
               InputError);
}

TEST_F(LabelFiles, SpellingsThatLookAlikeAreOneClass) {
  const auto table =
      saved("a.csv", "model,class\nx,\u00e9crou\ny,E\u0301CROU\nz,\u00e9\uff43rou.\n");
  EXPECT_EQ(readLabels(table, models_),
            (Labels{{"x", "\u00e9crou"}, {"y", "\u00e9crou"}, {"z", "\u00e9crou"}}));
}

TEST_F(LabelFiles, PrincetonsFormatGivesTheLeafClasses) {
  const Labels labels =
      readLabels(saved("a.cla", "PSB 1\n2 2\n\nanimal 0 0\n\nant animal 2\n7\n8\n"), models_);
  EXPECT_EQ(labels, (Labels{{"db/m7/m7", "ant"}, {"8", "ant"}}));
  EXPECT_THROW(readLabels(saved("b.cla", "PSB 1\n1 3\nant 0 3\n7\n8\n"), models_), InputError);

  const auto files =
      readLabelledFiles(saved("q.csv", "scan,model\nx.pcd,m8\ny.pcd,m7\n"), labels, models_);
  ASSERT_EQ(files.size(), 2);
  EXPECT_EQ(files[0].path, path("x.pcd"));
  EXPECT_EQ(files[0].label, "ant");
  EXPECT_EQ(files[1].model, "db/m7/m7");
  EXPECT_THROW(readLabelledFiles(saved("r.csv", "scan,model\nx.pcd,m9\n"), labels, models_),
               InputError);
}

TEST_F(LabelFiles, MetadataComesBeforeFolders) {
  EXPECT_EQ(storedLabels(models_).at("bolts/a"), "bolts");
  models_[1].metadata["Class"] = "gear";
  EXPECT_EQ(storedLabels(models_), (Labels{{"gears/Spur", "gear"}}));
}

}  // namespace
}  // namespace shapeseek
