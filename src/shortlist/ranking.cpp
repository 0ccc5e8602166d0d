#include <shapeseek/shortlist/ranking.h>

#include <algorithm>

namespace shapeseek {

Ranking bestModels(const Scores& scores, std::size_t count) {
  Ranking models;
  models.reserve(scores.size());
  for (std::size_t model = 0; model < scores.size(); ++model) {
    if (scores[model] > kExcluded)
      models.push_back(model);
  }
  const auto end = models.begin() + static_cast<std::ptrdiff_t>(std::min(count, models.size()));
  std::partial_sort(models.begin(), end, models.end(), [&](std::size_t a, std::size_t b) {
    return scores[a] != scores[b] ? scores[a] > scores[b] : a < b;
  });
  return {models.begin(), end};
}

}  // namespace shapeseek
