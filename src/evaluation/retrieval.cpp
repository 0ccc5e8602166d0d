#include <shapeseek/common/progress_counter.h>
#include <shapeseek/evaluation/retrieval.h>

namespace shapeseek {
namespace {

// Verifies one query, and gives the same verdict from then on.
class RememberingVerifier : public Verifier {
 public:
  explicit RememberingVerifier(Verifier::ConstPtr verifier) : verifier_(std::move(verifier)) {}

  Verdict verify(const Query& query, const Scores& scores, const Gallery& gallery) const override {
    if (!verdict_)
      verdict_ = verifier_->verify(query, scores, gallery);
    return *verdict_;
  }

 private:
  Verifier::ConstPtr verifier_;
  mutable std::optional<Verdict> verdict_;
};

// `classes` are those of the stored models, by position.
std::vector<RankingMeasures> measureQuery(const Searcher& searcher,
                                          const std::vector<std::string>& classes,
                                          const LabelledQuery& labelled,
                                          const std::vector<SearchVariant>& variants) {
  std::size_t relevant = 0;
  for (std::size_t model = 0; model < classes.size(); ++model) {
    if (classes[model] == labelled.label &&
        searcher.models().models()[model].name != labelled.model)
      ++relevant;
  }
  std::optional<Query> query = relevant > 0 ? labelled.describe() : std::nullopt;
  std::vector<RankingMeasures> measures(variants.size(), measureRanking({}, relevant));
  SearchOptions options;
  options.filter = [&](const ModelInfo& model) { return model.name != labelled.model; };
  std::map<std::pair<Verifier::ConstPtr, std::optional<Distance>>, Verifier::ConstPtr> remembering;
  for (std::size_t v = 0; query && v < variants.size(); ++v) {
    const Verifier::ConstPtr verifier = variants[v].verifier.value_or(searcher.method().verifier);
    Verifier::ConstPtr& once = remembering[{verifier, variants[v].distance}];
    if (verifier && !once)
      once = std::make_shared<RememberingVerifier>(verifier);
    options.verifier = once;
    options.expansion = variants[v].expansion;
    query->comparison.distance = variants[v].distance;
    std::vector<bool> is_right;
    for (const std::size_t model :
         bestModels(searcher.rank(*query, options).scores, classes.size()))
      is_right.push_back(classes[model] == labelled.label);
    measures[v] = measureRanking(is_right, relevant);
  }
  return measures;
}

}  // namespace

std::vector<RetrievalFigures> evaluateRetrieval(const Searcher& searcher, const Labels& labels,
                                                const std::vector<LabelledQuery>& queries,
                                                const std::vector<SearchVariant>& variants,
                                                const Progress& progress) {
  std::vector<std::string> classes;
  for (const ModelInfo& model : searcher.models().models())
    classes.push_back(labels.count(model.name) > 0 ? labels.at(model.name) : "");
  ProgressCounter counter(progress, "searching", queries.size());
  std::vector<std::vector<RankingMeasures>> measures(queries.size());
  parallelFor(queries.size(), [&](std::size_t q) {
    measures[q] = measureQuery(searcher, classes, queries[q], variants);
    counter.advance();
  });

  std::vector<RetrievalFigures> figures(variants.size());
  for (std::size_t v = 0; v < variants.size(); ++v) {
    figures[v].name = variants[v].name;
    for (std::size_t q = 0; q < queries.size(); ++q) {
      if (measures[q][v].queries == 0)
        continue;
      figures[v].overall.add(measures[q][v]);
      figures[v].by_class[queries[q].label].add(measures[q][v]);
      if (!queries[q].group.empty())
        figures[v].by_group[queries[q].group].add(measures[q][v]);
    }
  }
  return figures;
}

}  // namespace shapeseek
