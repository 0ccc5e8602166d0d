// Callers' threads share one recognizer. It has one thread of its own, so that the thread sanitizer
// sees all of the code: oneTBB is not instrumented.

#include "support/blocks.h"
#include "support/scratch_folder.h"

#include <shapeseek/recognition/recognizer.h>

#include <atomic>
#include <thread>

namespace shapeseek::test {
namespace {

void queryBesideChanges(const Database& database) {
  RecognizerOptions options;
  options.threads = 1;
  Recognizer recognizer(database, options);
  std::vector<NewModel> models;
  models.reserve(5);
  for (std::size_t number = 0; number < 5; ++number)
    models.push_back({blockName(number), block(number)});
  recognizer.addModels(models);

  std::atomic<bool> is_changing = true;
  const auto query = [&](std::size_t number) {
    const VirtualScan scan = viewOf(block(number));
    for (int round = 0; round < 3 || is_changing; ++round) {
      EXPECT_TRUE(
          isMatch(recognizer.identify(scan.cloud), blockName(number), scan.scan_from_model));
      EXPECT_EQ(recognizer.search(block(number)).results.at(0).model, blockName(number));
      EXPECT_GE(recognizer.models().size(), 5);
      recognizer.refresh();
    }
  };
  std::vector<std::thread> callers;
  for (const std::size_t number : {0, 0, 4})
    callers.emplace_back([&, number] { withThreads(1, [&] { query(number); }); });
  for (std::size_t round = 0; round < 2; ++round) {
    recognizer.addModel("extra", block(8 + round));
    recognizer.removeModels({"extra"});
  }
  is_changing = false;
  for (std::thread& caller : callers)
    caller.join();
}

TEST(SharedRecognizer, QueriesGoOnBesideChangesInMemory) { queryBesideChanges(Database()); }

TEST(SharedRecognizer, QueriesGoOnBesideChangesOnAFile) {
  const ScratchFolder folder;
  queryBesideChanges(Database(folder / "parts.db"));
}

}  // namespace
}  // namespace shapeseek::test
