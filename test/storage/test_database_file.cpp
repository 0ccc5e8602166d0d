#include "storage/toy_index.h"
#include "support/scratch_folder.h"

#include <shapeseek/common/random.h>

#include <sqlite3.h>
#include <unistd.h>

#include <thread>

namespace shapeseek::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class DatabaseFile : public testing::Test {
 protected:
  void runSql(const char* sql) const {
    sqlite3* handle = nullptr;
    sqlite3_open(path_.c_str(), &handle);
    EXPECT_EQ(sqlite3_exec(handle, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(handle);
  }

  void expectRefused(const std::string& cause) const {
    const std::string before = contents(path_);
    EXPECT_THAT(messageOf<DatabaseError>([&] { database_.snapshot(); }), HasSubstr(cause));
    EXPECT_THAT(messageOf<DatabaseError>([&] { index_.add(database_, {toyModel(9)}); }),
                HasSubstr(cause));
    EXPECT_TRUE(contents(path_) == before);
    EXPECT_THAT(folder_.entries(), ElementsAre(path_.filename()));
  }

  // All that a query or `list` can learn.
  std::string everything() const {
    const Snapshot::ConstPtr snapshot = database_.snapshot();
    std::string all = snapshot->setting("colour") + snapshot->sharedRecord("toy/count") +
                      snapshot->sharedRecord("toy/related");
    for (std::size_t i = 0; i < snapshot->models().size(); ++i) {
      const ModelInfo& model = snapshot->models()[i];
      all += model.name + snapshot->packedGeometry(model.id) + snapshot->record(i, "toy/record");
    }
    return all;
  }

  ScratchFolder folder_;
  fs::path path_ = folder_ / "my 'pärts'?mode=ro%20.db";
  Database database_{path_};
  ToyIndex index_;
};

TEST_F(DatabaseFile, KeepsAllFactsInOneFile) {
  PackedModel model = packModel("a/b'; --", boxMesh(2, 3, 6), {{"maker", {"x\0y", 3}}});
  model.info.source_path = "/parts/b.stl";
  model.info.source_hash = "1234";
  index_.add(database_, {model});
  const ModelInfo stored = database_.snapshot()->at("a/b'; --");
  EXPECT_EQ(stored.source_path, "/parts/b.stl");
  EXPECT_EQ(stored.source_hash, "1234");
  EXPECT_EQ(stored.triangles, 12);
  EXPECT_NEAR(stored.diameter, 7, 1e-3);
  EXPECT_EQ(stored.metadata, model.info.metadata);
  EXPECT_THAT(folder_.entries(), ElementsAre(path_.filename()));
}

TEST_F(DatabaseFile, ReadingAMistypedPathCreatesNothing) {
  EXPECT_THAT(messageOf<DatabaseError>([&] { database_.snapshot(); }),
              HasSubstr("no such database"));
  EXPECT_THAT(folder_.entries(), ElementsAre());
}

TEST_F(DatabaseFile, RefusesFilesThatAreNoDatabase) {
  for (const char* bytes : {"x", "ply\nformat ascii 1.0\n"}) {
    folder_.save(path_.filename(), bytes);
    expectRefused("check the path");
  }
}

TEST_F(DatabaseFile, RefusesAnotherProgramsDatabase) {
  runSql("CREATE TABLE invoices (sum)");
  expectRefused("another program's");
}

TEST_F(DatabaseFile, RefusesANewerFormat) {
  index_.add(database_, toyModels(0, 3));
  runSql("PRAGMA user_version = 3");
  expectRefused("upgrade shapeseek");
}

TEST_F(DatabaseFile, RefusesACutFile) {
  index_.add(database_, toyModels(0, 30));
  const std::uintmax_t size = fs::file_size(path_);
  for (const std::uintmax_t lost : {1, 8192, 16'384, 40'000}) {
    fs::resize_file(path_, size - lost);
    expectRefused("restore a copy");
  }
}

TEST_F(DatabaseFile, RefusesARowThatClaimsGigabytes) {
  fs::copy(SHAPESEEK_TEST_DATA "/lying_size.db", path_);
  expectRefused("restore a copy");
}

TEST_F(DatabaseFile, RefusesAlteredTables) {
  index_.add(database_, toyModels(0, 3));
  const std::string sound = contents(path_);
  for (const char* sql : {"CREATE TRIGGER t AFTER INSERT ON models BEGIN DELETE FROM records; END",
                          "UPDATE trainings SET encoded_through = 1", "DELETE FROM kinds",
                          "UPDATE models SET name = 'other' WHERE id = 1"}) {
    folder_.save(path_.filename(), sound);
    runSql(sql);
    expectRefused("is damaged");
  }
}

TEST_F(DatabaseFile, RefusesARecordThatIsAnotherModels) {
  index_.add(database_, toyModels(0, 2));
  runSql(
      "UPDATE records SET (checksum, data) = (SELECT checksum, data FROM records WHERE key = 2) "
      "WHERE key = 1");
  EXPECT_THROW(database_.snapshot()->shapeOf("0"), DatabaseError);
}

TEST_F(DatabaseFile, VerifyFindsEveryFlippedBitThatMatters) {
  index_.add(database_, toyModels(0, 20));
  Writer(database_).set("colour", "green");
  const std::string sound = contents(path_);
  const std::string truth = everything();
  Random random(0);
  int found = 0;
  for (int trial = 0; trial < 600; ++trial) {
    std::string bytes = sound;
    std::size_t at = 0;
    do {
      at = random.below(bytes.size());
    } while (bytes[at] == 0);  // Most zeros are unused space.
    bytes[at] = static_cast<char>(bytes[at] ^ (1 << random.below(8)));
    folder_.save(path_.filename(), bytes);
    try {
      database_.snapshot()->verify();
    } catch (const DatabaseError&) {
      ++found;
      continue;
    }
    ASSERT_TRUE(everything() == truth) << at;
  }
  EXPECT_GT(found, 300);
}

TEST_F(DatabaseFile, ASnapshotStaysAsItWas) {
  for (const Database& database : {database_, Database()}) {
    index_.add(database, toyModels(0, 3));
    const Snapshot::ConstPtr before = database.snapshot();
    Writer(database).remove({"0"});
    index_.add(database, toyModels(3, 9));
    EXPECT_EQ(before->models().size(), 3);
    EXPECT_TRUE(hasRightRecords(*before));
    EXPECT_NE(database.revision(), before->revision());
    EXPECT_EQ(database.snapshot()->models().size(), 8);
  }
}

TEST_F(DatabaseFile, ASecondWriterIsToldOfTheFirst) {
  for (const Database& database : {database_, Database()}) {
    const Writer first(database);
    EXPECT_THAT(messageOf<BusyError>([&] { Writer(database, 0.02).remove({}); }),
                HasSubstr("another writer"));
  }
}

TEST_F(DatabaseFile, WritersThatStartTogetherTakeTurns) {
  for (int round = 0; round < 30; ++round) {
    fs::remove(path_);
    std::vector<std::thread> writers;
    writers.reserve(4);
    for (std::size_t number = 0; number < 4; ++number)
      writers.emplace_back(
          [&, number] { EXPECT_NO_THROW(index_.add(database_, {toyModel(number)})); });
    for (std::thread& writer : writers)
      writer.join();
    EXPECT_EQ(database_.snapshot()->models().size(), 4);
  }
}

TEST_F(DatabaseFile, OpensWhereNothingCanBeWritten) {
  index_.add(database_, toyModels(0, 3));
  const fs::path log = folder_.save(path_.filename() += "-wal", "");  // As a killed reader leaves.
  fs::permissions(path_, fs::perms(0444));
  fs::permissions(folder_.path(), fs::perms(0555));
  const bool is_root = geteuid() == 0;  // Whom permissions do not bind.
  if (is_root && seteuid(65534) != 0)
    GTEST_SKIP() << "there is no other user to become";
  EXPECT_NO_THROW(EXPECT_TRUE(hasRightRecords(*database_.snapshot())));
  EXPECT_THAT(messageOf<DatabaseError>([&] { index_.add(database_, {}); }), HasSubstr("read-only"));
  EXPECT_TRUE(!is_root || seteuid(0) == 0);
  fs::permissions(folder_.path(), fs::perms(0700));
  EXPECT_THAT(folder_.entries(), testing::UnorderedElementsAre(path_.filename(), log.filename()));
}

}  // namespace
}  // namespace shapeseek::test
