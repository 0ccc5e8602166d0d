#include <shapeseek/common/parallel.h>
#include <shapeseek/encoding/encoder.h>

#include <algorithm>

namespace shapeseek {

std::vector<Features> TrainingModels::sample(std::size_t most_models,
                                             std::size_t enough_rows) const {
  constexpr std::size_t kBatch = 32;  // Fixed, so that the sample is the same at any thread count.
  const std::size_t most = std::min(size, most_models);
  std::vector<Features> described;
  std::size_t rows = 0;
  while (described.size() < most && rows < enough_rows) {
    const std::size_t first = described.size();
    described.resize(std::min(most, first + kBatch));
    parallelFor(described.size() - first,
                [&](std::size_t i) { described[first + i] = features(first + i); });
    for (std::size_t i = first; i < described.size(); ++i)
      rows += described[i].descriptors.rows();
  }
  return described;
}

}  // namespace shapeseek
