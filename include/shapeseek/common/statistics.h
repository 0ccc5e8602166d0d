#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace shapeseek {

/** \brief The value that a `share` of the values lie below; 0 if there are none. */
template <typename T>
T quantile(std::vector<T> values, double share) {
  if (values.empty())
    return 0;
  const auto rank = static_cast<std::size_t>(share * static_cast<double>(values.size()));
  const auto nth = values.begin() + std::min(rank, values.size() - 1);
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

/** \brief The indices of the `count` largest values, largest first; of equals, the first. */
template <typename T>
std::vector<std::size_t> largest(const std::vector<T>& values, std::size_t count) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  count = std::min(count, order.size());
  std::partial_sort(order.begin(), order.begin() + count, order.end(),
                    [&](std::size_t a, std::size_t b) {
                      return values[a] != values[b] ? values[a] > values[b] : a < b;
                    });
  order.resize(count);
  return order;
}

}  // namespace shapeseek
