#include <shapeseek/evaluation/ranking_measures.h>

#include <algorithm>
#include <cmath>

namespace shapeseek {

void RankingMeasures::add(const RankingMeasures& other) {
  if (other.queries == 0)
    return;
  queries += other.queries;
  const double share = static_cast<double>(other.queries) / static_cast<double>(queries);
  for (const auto measure : {&RankingMeasures::nearest_neighbour, &RankingMeasures::first_tier,
                             &RankingMeasures::second_tier, &RankingMeasures::e_measure,
                             &RankingMeasures::dcg, &RankingMeasures::average_precision})
    this->*measure += share * (other.*measure - this->*measure);
  for (std::size_t i = 0; i < kRecalls; ++i)
    precision[i] += share * (other.precision[i] - precision[i]);
}

RankingMeasures measureRanking(const std::vector<bool>& is_right, std::size_t relevant) {
  constexpr std::size_t kFirstPage = 32;
  if (relevant == 0)
    return {};
  std::vector<double> ranks;
  for (std::size_t i = 0; i < is_right.size(); ++i) {
    if (is_right[i])
      ranks.push_back(i + 1.);
  }
  const auto right_among = [&](std::size_t first) -> double {
    return std::upper_bound(ranks.begin(), ranks.end(), first) - ranks.begin();
  };
  const auto gain = [](double rank) { return 1 / std::log2(std::max(rank, 2.)); };

  RankingMeasures measures;
  measures.queries = 1;
  measures.nearest_neighbour = right_among(1);
  measures.first_tier = right_among(relevant) / relevant;
  measures.second_tier = right_among(2 * relevant) / relevant;
  measures.e_measure =
      2 * right_among(kFirstPage) / (std::min(kFirstPage, is_right.size()) + relevant);
  double best_gain = 0;
  for (std::size_t i = 0; i < relevant; ++i) {
    best_gain += gain(i + 1.);
    if (i < ranks.size()) {
      measures.dcg += gain(ranks[i]);
      measures.average_precision += (i + 1.) / ranks[i] / relevant;
    }
  }
  measures.dcg /= best_gain;
  for (std::size_t i = 0; i < RankingMeasures::kRecalls; ++i) {
    const std::size_t needed = ((i + 1) * relevant - 1) / RankingMeasures::kRecalls + 1;
    measures.precision[i] = needed <= ranks.size() ? needed / ranks[needed - 1] : 0;
  }
  return measures;
}

}  // namespace shapeseek
