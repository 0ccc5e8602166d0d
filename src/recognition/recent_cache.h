#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

namespace shapeseek {

// Keeps the values that were asked for most recently. Threads may share it.
template <typename Value>
class RecentCache {
 public:
  explicit RecentCache(std::size_t capacity) : capacity_(capacity) {}

  // The key's value, which `make()` gives if it is not there.
  template <typename Make>
  std::shared_ptr<const Value> get(std::size_t key, const Make& make) const {
    std::shared_ptr<Slot> slot = slotOf(key);
    const std::lock_guard lock(slot->making);
    if (!slot->value)
      slot->value = std::make_shared<const Value>(make());
    return slot->value;
  }

 private:
  struct Slot {
    std::mutex making;
    std::shared_ptr<const Value> value;
    std::size_t last_use = 0;
  };

  std::shared_ptr<Slot> slotOf(std::size_t key) const {
    const std::lock_guard lock(mutex_);
    if (slots_.count(key) == 0 && slots_.size() == capacity_) {
      slots_.erase(std::min_element(slots_.begin(), slots_.end(), [](const auto& a, const auto& b) {
        return a.second->last_use < b.second->last_use;
      }));
    }
    std::shared_ptr<Slot>& slot = slots_[key];
    if (!slot)
      slot = std::make_shared<Slot>();
    slot->last_use = ++uses_;
    return slot;
  }

  std::size_t capacity_;
  mutable std::mutex mutex_;
  mutable std::map<std::size_t, std::shared_ptr<Slot>> slots_;
  mutable std::size_t uses_ = 0;
};

}  // namespace shapeseek
