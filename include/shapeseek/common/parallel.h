#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace shapeseek {

/** \brief Told how far a long job is: `done` of `total` steps of the named phase. Calls do not
 * overlap. It may throw to stop the job. */
using Progress = std::function<void(std::string_view phase, std::size_t done, std::size_t total)>;

/** \brief Calls `body(i)` for each i of [0, count) on the library's one thread pool.
 *
 * Loops may nest, also under a lock: a thread that waits for a loop takes no work from outside it.
 * An exception from the body reaches the caller. So that answers do not depend on the number of
 * threads, a body writes only to what belongs to its own i.
 */
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body);

/** \brief Like parallelFor(), for cheap steps: calls `body(begin, end)` for consecutive blocks of
 * `block` steps. */
void parallelBlocks(std::size_t count, std::size_t block,
                    const std::function<void(std::size_t, std::size_t)>& body);

/** \brief Runs `job` so that its parallel loops use at most `threads` threads: 0 for as many as
 * the caller has, 1 for the calling thread alone. */
void withThreads(unsigned threads, const std::function<void()>& job);

/** \brief How many threads the caller's parallel loops may use. */
unsigned availableThreads();

}  // namespace shapeseek
