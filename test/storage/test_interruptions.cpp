// A writer is killed, or finds its disk full, at a seeded one of SQLite's calls of write.

#include "storage/toy_index.h"
#include "support/scratch_folder.h"

#include <shapeseek/common/random.h>

#include <sqlite3.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>

namespace shapeseek::test {
namespace {

using Lengths = std::map<std::string, std::int64_t>;

struct Fault {
  std::size_t writes = 0;
  std::size_t at = SIZE_MAX;
  bool kills = false;
} fault;

ssize_t faultyWrite(int file, const void* bytes, std::size_t size, off_t offset) {
  if (fault.writes++ < fault.at)
    return pwrite(file, bytes, size, offset);
  if (fault.kills && pwrite(file, bytes, size / 2, offset) >= 0)
    std::raise(SIGKILL);
  errno = ENOSPC;
  return -1;
}

void replaceWrite(sqlite3_syscall_ptr call) {
  sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
  for (const char* name : {"pwrite", "pwrite64"})
    system->xSetSystemCall(system, name, call);
}

// What outlives a killed process.
struct Tally {
  std::atomic<std::size_t> steps_done;
  std::atomic<std::size_t> encodings;
};

class Interruptions : public testing::Test {
 protected:
  // Adds, indexes, replaces, removes, and adds so many more that it trains again.
  Interruptions() {
    const auto add = [this](std::vector<PackedModel> models) {
      steps_.emplace_back([models = std::move(models)](Writer& writer) {
        const ModelInfo* stored = writer.view()->find(models[0].info.name);
        if (stored == nullptr || writer.view()->packedGeometry(stored->id) != models[0].geometry)
          writer.add(models);
      });
    };
    const auto update = [this](Writer& writer) {
      index_.update(writer, {true, [this](std::string_view phase, std::size_t done, std::size_t) {
                               tally_->encodings += phase == "encoding" && done > 0 ? 1 : 0;
                             }});
    };
    add(toyModels(0, 20));
    add(toyModels(20, 40));
    steps_.emplace_back(update);
    add({toyModel(500, "3")});
    steps_.emplace_back([](Writer& writer) { writer.remove({"5", "6"}); });
    add(toyModels(40, 90));
    steps_.emplace_back(update);

    replaceWrite(reinterpret_cast<sqlite3_syscall_ptr>(faultyWrite));
    Writer writer{Database()};
    after_.emplace_back();
    for (const auto& step : steps_) {
      step(writer);
      after_.push_back(lengthsOf(*writer.view(), writer.view()->stored()));
    }
    start({});
    run();
    writes_ = fault.writes;
    encodings_ = tally_->encodings;
  }

  ~Interruptions() override {
    replaceWrite(nullptr);
    munmap(tally_, sizeof(Tally));
  }

  void start(const Fault& coming) {
    for (const std::string& name : folder_.entries())
      std::filesystem::remove(folder_ / name);
    tally_->steps_done = tally_->encodings = 0;
    fault = coming;
  }

  void run() {
    Writer writer(database_);
    for (; tally_->steps_done < steps_.size(); ++tally_->steps_done)
      steps_[tally_->steps_done](writer);
  }

  pid_t runInChild() {
    const pid_t child = fork();
    if (child == 0) {
      run();
      _exit(0);
    }
    return child;
  }

  void expectAllThatWasCommitted() const {
    const std::size_t done = tally_->steps_done;
    if (done == 0)
      return;  // It may not have its tables yet.
    const Snapshot::ConstPtr snapshot = database_.snapshot();
    snapshot->verify();
    const Lengths stored = lengthsOf(*snapshot, snapshot->stored());
    EXPECT_TRUE(stored == after_[done] || stored == after_.at(done + 1));
    EXPECT_TRUE(hasRightRecords(*snapshot));
    EXPECT_GE(snapshot->models().size(), done > 2 ? 38 : 0);  // Once ready, always ready.
  }

  void expectThatASecondRunFinishes() {
    fault = {};
    run();
    const Snapshot::ConstPtr snapshot = database_.snapshot();
    EXPECT_TRUE(lengthsOf(*snapshot, snapshot->models()) == after_.back());
    EXPECT_TRUE(hasRightRecords(*snapshot));
    EXPECT_EQ(snapshot->sharedRecord("toy/count"), "88");
    EXPECT_EQ(snapshot->sharedRecord("toy/related"), "88");
    EXPECT_LE(tally_->encodings, encodings_ + modelsPerCommit());
  }

  ScratchFolder folder_;
  Database database_{folder_ / "parts.db"};
  ToyIndex index_;
  Tally* tally_ =
      new (mmap(nullptr, sizeof(Tally), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0))
          Tally();
  std::vector<std::function<void(Writer&)>> steps_;
  std::vector<Lengths> after_;  // So many steps.
  std::size_t writes_ = 0;      // Of a whole run.
  std::size_t encodings_ = 0;
};

TEST_F(Interruptions, AWriterKilledAtAHundredMomentsLosesNothing) {
  ASSERT_GT(writes_, 100);
  for (const std::size_t moment : Random(0).subset(writes_, 100)) {
    SCOPED_TRACE(moment);
    start({0, moment, true});
    int status = 0;
    waitpid(runInChild(), &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    fault = {};
    expectAllThatWasCommitted();
    expectThatASecondRunFinishes();
  }
}

TEST_F(Interruptions, AKillAtAnyWriteOfTheFirstColourLeavesOneFormatWhole) {
  Shape red = boxMesh(1, 2, 3);
  red.colors.assign(red.points.size(), {200, 0, 0});
  steps_ = {[&](Writer& writer) { writer.add({packModel("red", red)}); }};
  std::set<std::int64_t> formats;
  int status = SIGKILL;
  for (std::size_t moment = 0; WIFSIGNALED(status); ++moment) {
    SCOPED_TRACE(moment);
    start({0, moment, true});
    std::filesystem::copy(SHAPESEEK_TEST_DATA "/format1.db", database_.path());
    waitpid(runInChild(), &status, 0);
    fault = {};
    const Snapshot::ConstPtr snapshot = database_.snapshot();
    snapshot->verify();
    EXPECT_EQ(snapshot->stored().size(), 2 + snapshot->formatVersion());
    formats.insert(snapshot->formatVersion());
  }
  EXPECT_THAT(formats, testing::ElementsAre(1, 2));
}

TEST_F(Interruptions, AFullDiskLosesNothingAndCanBeRead) {
  for (const std::size_t moment : Random(1).subset(writes_, 30)) {
    SCOPED_TRACE(moment);
    start({0, moment, false});
    const std::string message = messageOf<DatabaseError>([&] { run(); });
    if (tally_->steps_done < steps_.size()) {  // Otherwise only folding in the log has failed.
      EXPECT_THAT(message, testing::HasSubstr("free space"));
    }
    expectAllThatWasCommitted();
    expectThatASecondRunFinishes();
  }
}

TEST_F(Interruptions, AClosedDatabaseCanBeReadOnAFullDisk) {
  fault.at = 0;
  expectAllThatWasCommitted();
  expectAllThatWasCommitted();  // Whatever the first reader has left beside the file.
}

TEST_F(Interruptions, ReadersBesideAWriterSeeWholeCommits) {
  for (int round = 0; round < 5; ++round) {
    start({});
    const pid_t writer = runInChild();
    int status = 0;
    while (waitpid(writer, &status, WNOHANG) == 0) {
      if (tally_->steps_done == 0)
        continue;
      const Snapshot::ConstPtr snapshot = database_.snapshot();
      const Lengths stored = lengthsOf(*snapshot, snapshot->stored());
      EXPECT_NE(std::find(after_.begin(), after_.end(), stored), after_.end());
      EXPECT_TRUE(hasRightRecords(*snapshot));
    }
    EXPECT_EQ(status, 0);
  }
}

}  // namespace
}  // namespace shapeseek::test
