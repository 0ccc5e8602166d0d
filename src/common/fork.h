#pragma once

#include <mutex>

// A forked child has its parent's memory but only one of its threads, and none of its file locks.
// Whatever the others had locked stays locked, so it must not touch what its parent has made.
namespace shapeseek {

// How many forks lie between this process and the one that loaded the library.
unsigned forkDepth();

// One for the whole library, for short work on a dependency's globals. No fork finds it locked.
std::mutex& forkSafeMutex();

}  // namespace shapeseek
