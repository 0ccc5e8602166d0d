#include "ingest/fixture.h"

namespace shapeseek::test {
namespace {

TEST_F(Ingest, NamesModelsByTheirPathAndGoesOnPastBadFiles) {
  folder_.save("parts/notes.txt", "Ask about the bolts");
  folder_.save("parts/photo.jpg", "");
  folder_.save("parts/cut.ply", "ply\nformat ascii 1.0\nelement vertex 9\n");
  folder_.save("parts/dot.xyz", "1 2 3\n4 5 6\n");
  fs::create_directory_symlink(folder_ / "parts", folder_ / "parts/sub dir/loop");
  saveBlock("elsewhere/c.obj", 2);
  EXPECT_THAT(index({"parts/", "missing.ply", "elsewhere/c.obj"}),
              ElementsAre("a added", "cut failed", "dot failed", "sub dir/B.v2 added",
                          "missing failed", "c added"));
  EXPECT_EQ(report_.skipped, 2);
  EXPECT_THAT(report_.files[2].cause, HasSubstr("too little"));
  EXPECT_EQ(recognizer_.models().size(), 3);
}

TEST_F(Ingest, KnowsAFileByItsHashAndUpdatesAChangedOne) {
  index({"parts"});
  const std::int64_t id = stored("a").id;
  fs::rename(folder_ / "parts", folder_ / "moved");
  EXPECT_THAT(index({"moved"}), ElementsAre("a unchanged", "sub dir/B.v2 unchanged"));
  EXPECT_EQ(stored("a").id, id);
  EXPECT_EQ(stored("a").source_path, fs::canonical(folder_ / "moved/a.ply"));

  recognizer_.setMetadata("a", {{"maker", "acme"}});
  saveBlock("moved/a.ply", 3);
  EXPECT_THAT(index({"moved"}), ElementsAre("a updated", "sub dir/B.v2 unchanged"));
  EXPECT_TRUE(holds("a", 3));
  EXPECT_EQ(stored("a").metadata.at("maker"), "acme");

  folder_.save("moved/a.ply", "broken");
  EXPECT_THAT(index({"moved/a.ply"}), ElementsAre("a failed"));
  EXPECT_TRUE(holds("a", 3));
}

TEST_F(Ingest, RefusesATakenNameUnlessToldToReplace) {
  saveBlock("parts/a.stl", 2);
  for (const char* first : {"a added", "a unchanged"}) {
    EXPECT_THAT(index({"parts/a.ply", "parts/a.stl"}), ElementsAre(first, "a failed"));
    EXPECT_THAT(report_.files[1].cause, testing::AllOf(HasSubstr("a.ply"), HasSubstr("--replace")));
    EXPECT_TRUE(holds("a", 0));
  }
  options_.replace = true;
  EXPECT_THAT(index({"parts/a.ply", "parts/a.stl"}), ElementsAre("a superseded", "a updated"));
  EXPECT_TRUE(holds("a", 2));
}

TEST_F(Ingest, PrunesOnlyWhatHasLeftTheFoldersGiven) {
  saveBlock("parts2/c.ply", 2);
  index({"parts", "parts2"});
  fs::remove(folder_ / "parts/a.ply");
  fs::remove(folder_ / "parts2/c.ply");
  index({"parts"});
  EXPECT_EQ(recognizer_.models().size(), 3);
  options_.prune = true;
  EXPECT_THAT(index({"parts"}), ElementsAre("sub dir/B.v2 unchanged", "a pruned"));
  EXPECT_TRUE(holds("c", 2));
  fs::remove_all(folder_ / "parts");  // As a drive that is not mounted.
  EXPECT_THAT(index({"parts"}), ElementsAre("parts failed"));
  fs::create_directory(folder_ / "parts");  // As its mount point.
  index({"parts"});
  EXPECT_EQ(recognizer_.models().size(), 2);
}

TEST_F(Ingest, AFileInAFolderOfItsNameIsNoPartOfItself) {
  saveBlock("cad/gear/gear.stl", 2);
  EXPECT_THAT(index({"cad"}), ElementsAre("gear/gear added"));
  EXPECT_THAT(index({"cad/gear"}), ElementsAre("gear added"));
  EXPECT_TRUE(holds("gear/gear", 2) && holds("gear", 2));
}

TEST_F(Ingest, RemembersAStatedUnit) {
  index({"parts/a.ply"});
  const double diameter = stored("a").diameter;
  options_.unit = 0.01;
  EXPECT_THAT(index({"parts/a.ply"}), ElementsAre("a updated"));
  EXPECT_NEAR(stored("a").diameter, 0.01 * diameter, 1e-9);
  options_.unit.reset();
  saveBlock("parts/a.ply", 3);
  index({"parts/a.ply"});
  EXPECT_EQ(stored("a").unit, 0.01);
}

TEST_F(Ingest, TakesMetadataAsSpreadsheetsSaveIt) {
  options_.metadata = readMetadataTable(
      folder_.save("table.csv",
                   "\xef\xbb\xbfOur parts;;\r\n\r\nMODEL;Maker;No\r\na;\"A;B\";007\r\n;;\r\n"
                   "sub dir\\B.v2.STL;;1,5\r\nghost;x;y\r\n"));
  index({"parts"});
  EXPECT_EQ(stored("a").metadata, (Metadata{{"Maker", "A;B"}, {"No", "007"}}));
  EXPECT_EQ(stored("sub dir/B.v2").metadata, (Metadata{{"No", "1,5"}}));
  EXPECT_THAT(report_.unmatched_rows, ElementsAre("ghost"));

  options_.metadata = {{"a", {{"maker", ""}}}, {"a.ply", {{"colour", "red"}}}};
  index({});
  EXPECT_EQ(stored("a").metadata, (Metadata{{"colour", "red"}, {"No", "007"}}));
  EXPECT_THAT(
      messageOf<InputError>([&] { readMetadataTable(folder_.save("t.csv", "model,k\na,1\na,2")); }),
      HasSubstr("line 3"));
}

TEST_F(Ingest, ANewFileTakesTheUnitThatAllStoredModelsWereGiven) {
  options_.unit = 0.001;
  index({"parts"});
  EXPECT_FALSE(report_.library_unit);
  options_.unit.reset();
  saveBlock("parts/c.ply", 2);
  index({"parts"});
  EXPECT_EQ(stored("c").unit, 0.001);
  EXPECT_EQ(report_.library_unit, 0.001);
}

TEST_F(Ingest, ANewFileWithoutAUnitIsRefusedAmongMixedUnits) {
  index({"parts/a.ply"});
  options_.unit = 0.001;
  index({"parts/sub dir"});
  options_.unit.reset();
  saveBlock("parts/c.ply", 2);
  saveBlock("parts/a.ply", 3);
  EXPECT_THAT(index({"parts/a.ply", "parts/c.ply"}), ElementsAre("a updated", "c failed"));
  EXPECT_THAT(report_.files[1].cause, HasSubstr("--unit"));
  EXPECT_FALSE(stored("a").unit);
}

TEST_F(Ingest, SkipsWhatIsExcluded) {
  for (const char* name : {"parts/OLD/a.ply", "parts/sub dir/old/x.ply", "parts/old.ply",
                           "parts/a.bak.ply", "parts/sub dir/y.ply", "parts/y.ply"})
    saveBlock(name, 2);
  options_.excluded = {"old/", "*.bak.*", "sub dir/y*"};
  EXPECT_THAT(index({"parts"}),
              ElementsAre("a added", "old added", "sub dir/B.v2 added", "y added"));
}

}  // namespace
}  // namespace shapeseek::test
