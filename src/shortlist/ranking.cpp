#include <shapeseek/common/statistics.h>
#include <shapeseek/shortlist/ranking.h>

namespace shapeseek {

Ranking bestModels(const Scores& scores, std::size_t count) {
  Ranking models = largest(scores, count);
  while (!models.empty() && scores[models.back()] == kExcluded)
    models.pop_back();
  return models;
}

}  // namespace shapeseek
