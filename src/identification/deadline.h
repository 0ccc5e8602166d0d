#pragma once

#include <shapeseek/common/error.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>

namespace shapeseek {

// The end of a query by its time budget or by cancellation. Threads may share it.
class Deadline {
 public:
  Deadline(std::optional<double> seconds, std::function<bool()> is_cancelled)
      : seconds_(seconds), is_cancelled_(std::move(is_cancelled)) {
    if (seconds && !(*seconds >= 0))
      throw UsageError("a time budget cannot be negative");
  }

  // To be asked before work that is skipped if it says yes.
  bool hasCome() const {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
    if ((seconds_ && spent.count() >= *seconds_) || (is_cancelled_ && is_cancelled_()))
      has_cut_ = true;
    return has_cut_;
  }

  // Whether work was skipped.
  bool hasCut() const { return has_cut_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<double> seconds_;
  std::function<bool()> is_cancelled_;
  mutable std::atomic<bool> has_cut_ = false;
};

}  // namespace shapeseek
