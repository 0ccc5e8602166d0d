#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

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
  };

  using Order = std::list<std::pair<std::size_t, std::shared_ptr<Slot>>>;

  std::shared_ptr<Slot> slotOf(std::size_t key) const {
    const std::lock_guard lock(mutex_);
    if (const auto known = places_.find(key); known != places_.end()) {
      order_.splice(order_.begin(), order_, known->second);
    } else {
      if (order_.size() == capacity_) {
        places_.erase(order_.back().first);
        order_.pop_back();
      }
      order_.emplace_front(key, std::make_shared<Slot>());
      places_.emplace(key, order_.begin());
    }
    return order_.front().second;
  }

  std::size_t capacity_;
  mutable std::mutex mutex_;
  mutable Order order_;  // The most recent first.
  mutable std::unordered_map<std::size_t, typename Order::iterator> places_;
};

}  // namespace shapeseek
