#include "common/fork.h"

#include <pthread.h>

namespace shapeseek {
namespace {

unsigned fork_depth = 0;  // Only changes while the process has a single thread.
std::mutex fork_safe_mutex;

const int kForkHandlers =
    pthread_atfork([] { fork_safe_mutex.lock(); }, [] { fork_safe_mutex.unlock(); },
                   [] {
                     fork_safe_mutex.unlock();
                     ++fork_depth;
                   });

}  // namespace

unsigned forkDepth() { return fork_depth; }

std::mutex& forkSafeMutex() { return fork_safe_mutex; }

}  // namespace shapeseek
