#include <shapeseek/recognition/recognizer.h>

#include <sys/wait.h>
#include <unistd.h>

#include "support/blocks.h"
#include "support/scratch_folder.h"

namespace shapeseek::test {
namespace {

class BesideAWriter : public testing::Test {
 protected:
  void store(Tasks tasks, std::size_t count) const {
    RecognizerOptions options;
    options.tasks = tasks;
    std::vector<NewModel> models;
    models.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
      models.push_back({blockName(i), block(i)});
    Recognizer(path_, options).addModels(models);
  }

  // Changes the database, and calls `query` in each phase and at its end.
  void reconfigure(RecognizerOptions options, const std::function<void()>& query) const {
    options.threads = 1;
    options.progress = [&](std::string_view, std::size_t done, std::size_t total) {
      if (done == total)
        query();
    };
    Recognizer(path_, options).edit([](Writer&) {});
  }

  static RecognizerOptions impatient() {
    RecognizerOptions options;
    options.patience = 0;
    return options;
  }

  ScratchFolder folder_;
  std::filesystem::path path_ = folder_ / "parts.db";
};

TEST_F(BesideAWriter, QueriesSeeTheOldMethodUntilTheNewOneIsWhole) {
  store(Tasks::kSearch, 4);
  const double before = Recognizer(path_).search(block(1)).results.at(1).score;
  RecognizerOptions options;
  options.method = makeMethod("li-godil");
  int queries = 0;
  reconfigure(options, [&] {
    ++queries;
    EXPECT_EQ(Recognizer(path_, impatient()).search(block(1)).results.at(1).score, before);
  });
  EXPECT_GT(queries, 1);
  EXPECT_NE(Recognizer(path_).search(block(1)).results.at(1).score, before);
}

TEST_F(BesideAWriter, QueriesSeeEveryModelWhileATaskIsAdded) {
  store(Tasks::kIdentify, 4);
  RecognizerOptions options;
  options.tasks = Tasks::kBoth;
  const VirtualScan scan = viewOf(block(2));
  reconfigure(options, [&] {
    EXPECT_TRUE(isMatch(Recognizer(path_, impatient()).identify(scan.cloud), blockName(2),
                        scan.scan_from_model));
  });
  EXPECT_FALSE(Recognizer(path_).search(block(1)).results.empty());
}

TEST_F(BesideAWriter, AForkedChildOpensTheFileAnew) {
  store(Tasks::kIdentify, 3);
  Recognizer recognizer(path_);
  const Cascades::ConstPtr inherited = recognizer.cascades();
  const VirtualScan scan = viewOf(block(2));
  pid_t child = 0;
  recognizer.edit([&](Writer&) {
    child = fork();
    if (child != 0)
      return;
    const bool works = recognizer.identify(scan.cloud).match;
    const std::string refusal =
        messageOf<DatabaseError>([&] { inherited->collection()->geometry(0); });
    recognizer.setMetadata(blockName(0), {{"by", "child"}});  // It waits for its parent's write.
    _exit(works && refusal.contains("forked") ? 0 : 1);
  });
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  recognizer.refresh();
  EXPECT_EQ(recognizer.models().at(0).metadata.at("by"), "child");
  recognizer.database().snapshot()->verify();
}

}  // namespace
}  // namespace shapeseek::test
