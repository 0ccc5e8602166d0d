#pragma once

#include <shapeseek/common/parallel.h>

#include <mutex>
#include <utility>

namespace shapeseek {

/** \brief Counts the steps of one phase for a Progress, from any number of threads. */
class ProgressCounter {
 public:
  /** \brief Reports that the phase begins. `progress` may be empty; `phase` outlives the counter.
   */
  ProgressCounter(Progress progress, std::string_view phase, std::size_t total)
      : progress_(std::move(progress)), phase_(phase), total_(total) {
    advance(0);
  }

  /** \brief Reports that more steps are done. Throws what the Progress throws. */
  void advance(std::size_t steps = 1) {
    const std::lock_guard lock(mutex_);
    done_ += steps;
    if (progress_)
      progress_(phase_, done_, total_);
  }

 private:
  Progress progress_;
  std::string_view phase_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::mutex mutex_;
};

}  // namespace shapeseek
