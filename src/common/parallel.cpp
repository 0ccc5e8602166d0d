#include <shapeseek/common/parallel.h>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "common/fork.h"

namespace shapeseek {
namespace {

// A job limited to one thread never enters the pool, so its caller shares no state with others.
thread_local bool stay_on_this_thread = false;

// oneTBB's pool does not survive a fork, so the child of a process that has used it does without.
bool mayUsePool() {
  static std::atomic<int> owner = -1;
  const auto depth = static_cast<int>(forkDepth());
  int first = -1;
  return !stay_on_this_thread &&
         (owner == depth || owner.compare_exchange_strong(first, depth) || first == depth);
}

class SingleThreadScope {
 public:
  SingleThreadScope() : before_(std::exchange(stay_on_this_thread, true)) {}
  ~SingleThreadScope() { stay_on_this_thread = before_; }

 private:
  bool before_;
};

}  // namespace

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
  if (count <= 1 || !mayUsePool()) {
    for (std::size_t i = 0; i < count; ++i)
      body(i);
    return;
  }
  // Its own context, so that an exception in an outer loop cannot cut this one short unnoticed.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, body, context); });
}

void parallelBlocks(std::size_t count, std::size_t block,
                    const std::function<void(std::size_t, std::size_t)>& body) {
  parallelFor((count + block - 1) / block,
              [&](std::size_t i) { body(i * block, std::min(count, (i + 1) * block)); });
}

void withThreads(unsigned threads, const std::function<void()>& job) {
  if (threads == 1) {
    const SingleThreadScope scope;
    job();
  } else if (threads == 0 || !mayUsePool() ||
             threads >= static_cast<unsigned>(tbb::this_task_arena::max_concurrency())) {
    job();
  } else {
    tbb::task_arena(static_cast<int>(threads)).execute(job);
  }
}

unsigned availableThreads() { return mayUsePool() ? tbb::this_task_arena::max_concurrency() : 1; }

}  // namespace shapeseek
