#include <shapeseek/common/error.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/evaluation/labelled_queries.h>
#include <shapeseek/geometry/sampling.h>

namespace shapeseek {
namespace {

constexpr std::size_t kPointsToCutFrom = 18'000;

std::vector<std::size_t> sixthOf(const Points& points, Portion portion, std::size_t seed) {
  Eigen::Vector3f centre = Eigen::Vector3f::Zero();
  for (const Eigen::Vector3f& point : points)
    centre += point / static_cast<float>(points.size());
  const Eigen::Vector3f start = points.at(Random(seed).below(points.size()));
  std::vector<float> merits;
  for (const Eigen::Vector3f& point : points)
    merits.push_back(portion == Portion::kSixth ? -(point - start).norm()
                                                : (point - centre).norm());
  return largest(merits, (points.size() + 5) / 6);
}

std::optional<Query> describePortion(const Searcher& searcher, std::size_t model, Portion portion) {
  if (portion == Portion::kWhole)
    return searcher.gallery().query(model);
  if (searcher.method().keeps_features && searcher.method().channels.size() == 1) {
    const Features all = searcher.gallery().features(model);
    const std::vector<std::size_t> kept = sixthOf(all.positions, portion, model);
    Query query;
    query.features = {select(all.positions, kept), all.descriptors.select(kept)};
    query.signatures = {searcher.encoder(0).encode(query.features)};
    query.comparison.partial = true;
    return query;
  }
  const Points all = makeSurface(searcher.models().geometry(model), {kPointsToCutFrom}).points;
  Shape piece;
  piece.points = select(all, sixthOf(all, portion, model));
  try {
    return searcher.describe(piece, true);
  } catch (const InputError&) {
    return std::nullopt;  // A sixth of a sparse cloud can be too little.
  }
}

}  // namespace

std::vector<LabelledQuery> storedQueries(const Searcher& searcher, const Labels& labels,
                                         Portion portion) {
  std::vector<LabelledQuery> queries;
  const std::vector<ModelInfo>& models = searcher.models().models();
  for (std::size_t model = 0; model < models.size(); ++model) {
    if (const auto label = labels.find(models[model].name); label != labels.end()) {
      queries.push_back({label->second, label->first, {}, [&searcher, model, portion] {
                           return describePortion(searcher, model, portion);
                         }});
    }
  }
  return queries;
}

}  // namespace shapeseek
