#include "ingest/fixture.h"

namespace shapeseek::test {
namespace {

class Departures : public Ingest {
 protected:
  Departures() {
    saveBlock("parts/c.ply", 2);
    index({"parts"});
    for (const char* name : {"a", "sub dir/B.v2", "c"})
      recognizer_.setMetadata(name, {{"was", name}});
    options_.prune = true;
  }

  void move(const std::string& from, const std::string& to) const {
    fs::create_directories((folder_ / to).parent_path());
    fs::rename(folder_ / from, folder_ / to);
  }

  // A line "name was" for each stored model.
  std::vector<std::string> origins() const {
    std::vector<std::string> lines;
    for (ModelInfo& model : recognizer_.models())
      lines.push_back(model.name + ' ' + model.metadata["was"]);
    return lines;
  }
};

TEST_F(Departures, AMovedFileTakesItsModelAlong) {
  const std::int64_t id = stored("a").id;
  move("parts/a.ply", "parts/new/first.ply");
  move("parts/sub dir", "parts/other");
  EXPECT_THAT(index({"parts"}), ElementsAre("c unchanged", "new/first moved", "other/B.v2 moved"));
  EXPECT_THAT(origins(), ElementsAre("c c", "new/first a", "other/B.v2 sub dir/B.v2"));
  EXPECT_EQ(stored("new/first").id, id);
  recognizer_.database().snapshot()->verify();
}

TEST_F(Departures, FilesThatSwapNamesKeepTheirOwnMetadata) {
  move("parts/a.ply", "parts/spare.ply");
  move("parts/c.ply", "parts/a.ply");
  move("parts/spare.ply", "parts/c.ply");
  index({"parts"});
  EXPECT_THAT(origins(), ElementsAre("a c", "c a", "sub dir/B.v2 sub dir/B.v2"));
  EXPECT_TRUE(holds("a", 2));
}

TEST_F(Departures, ANewVersionAndTheArchivedOneBothKeepTheMetadata) {
  move("parts/a.ply", "parts/old/a.ply");
  saveBlock("parts/a.ply", 3);
  index({"parts"});
  EXPECT_THAT(origins(), ElementsAre("a a", "c c", "old/a a", "sub dir/B.v2 sub dir/B.v2"));
  EXPECT_TRUE(holds("a", 3) && holds("old/a", 0));
}

TEST_F(Departures, AFileMovedOntoAnotherKeepsTheFactsOfBoth) {
  recognizer_.setMetadata("c", {{"price", "12"}});
  move("parts/a.ply", "parts/c.ply");
  index({"parts"});
  EXPECT_EQ(stored("c").metadata, (Metadata{{"price", "12"}, {"was", "a"}}));
  EXPECT_TRUE(holds("c", 0));
  EXPECT_EQ(recognizer_.models().size(), 2);
}

TEST_F(Departures, AFileThatCannotHaveItsNewNameIsNotPruned) {
  move("parts/sub dir/B.v2.STL", "parts/c.stl");
  saveBlock("parts/sub dir/d.ply", 3);
  for (int run = 0; run < 2; ++run)
    index({"parts"});
  EXPECT_EQ(stored("sub dir/B.v2").metadata.size(), 1);
}

TEST_F(Departures, AFolderThatLosesAllItsModelsPrunesNothing) {
  fs::remove(folder_ / "parts/sub dir/B.v2.STL");
  folder_.save("parts/sub dir/.keep", "");
  fs::remove(folder_ / "parts/c.ply");
  EXPECT_THAT(index({"parts"}), ElementsAre("a unchanged", "c pruned", " kept"));
  EXPECT_THAT(report_.files[2].path, testing::EndsWith("parts/sub dir"));
  EXPECT_THAT(report_.files[2].cause, HasSubstr("remove DB --from"));

  fs::remove(folder_ / "parts/a.ply");
  EXPECT_THAT(index({"parts"}), ElementsAre(" kept"));
  EXPECT_EQ(recognizer_.models().size(), 2);
}

}  // namespace
}  // namespace shapeseek::test
