#include <shapeseek/common/error.h>
#include <shapeseek/common/progress_counter.h>
#include <shapeseek/common/random.h>
#include <shapeseek/evaluation/classification.h>
#include <shapeseek/expansion/kernel_svm.h>
#include <shapeseek/search/classifier.h>

#include <deque>
#include <set>

namespace shapeseek {
namespace {

constexpr std::size_t kExampleDraws = 5;

using ExamplesByClass = std::map<std::string, std::vector<std::string>>;

Labels fewEnoughForSvm(const Labels& examples) {
  const std::vector<std::pair<std::string, std::string>> all(examples.begin(), examples.end());
  Labels few;
  for (const std::size_t i : Random(0).subset(all.size(), KernelSvm::kMostExamples))
    few.insert(all[i]);
  return few;
}

// The classifiers of one row of the table: for each draw of examples, one by each rule.
class ClassifierPanel {
 public:
  ClassifierPanel(const std::shared_ptr<const Searcher>& searcher, const std::vector<Labels>& draws,
                  ClassifierOptions options) {
    for (const Labels& examples : draws) {
      for (const ClassRule rule : {ClassRule::kNearestNeighbours, ClassRule::kSvm}) {
        options.rule = rule;
        classifiers_.emplace_back(
            searcher, rule == ClassRule::kSvm ? fewEnoughForSvm(examples) : examples, options);
      }
    }
  }

  ClassAccuracy judge(const Query& query, const std::string& label) const {
    const Scores scores = classifiers_[0].search(query);
    ClassAccuracy accuracy;
    for (std::size_t i = 0; i < classifiers_.size(); ++i) {
      if (classifiers_[i].rankClasses(scores)[0].label == label)
        (i % 2 == 0 ? accuracy.nearest_neighbour : accuracy.svm) += 2. / classifiers_.size();
    }
    return accuracy;
  }

 private:
  std::deque<Classifier> classifiers_;
};

std::vector<Labels> oneExampleDraws(const ExamplesByClass& classes) {
  Random random(0);
  std::vector<Labels> draws(kExampleDraws);
  for (Labels& draw : draws) {
    for (const auto& [label, models] : classes)
      draw[models[random.below(models.size())]] = label;
  }
  return draws;
}

struct ClassificationOutcome {
  std::array<ClassAccuracy, 3> rows;
  bool match = false;
};

}  // namespace

std::vector<LabelledQuery> halfOfEachClass(const std::vector<LabelledQuery>& queries) {
  std::map<std::string, std::size_t> seen;
  std::vector<LabelledQuery> half;
  for (const LabelledQuery& query : queries) {
    if (++seen[query.label] % 2 == 0)
      half.push_back(query);
  }
  return half;
}

ClassificationFigures evaluateClassification(const std::shared_ptr<const Searcher>& searcher,
                                             const Labels& labels,
                                             const std::vector<LabelledQuery>& queries,
                                             const Progress& progress) {
  std::set<std::string> shown;
  for (const LabelledQuery& query : queries)
    shown.insert(query.model);
  ExamplesByClass classes;
  for (const ModelInfo& model : searcher->models().models()) {
    if (labels.count(model.name) > 0 && shown.count(model.name) == 0)
      classes[labels.at(model.name)].push_back(model.name);
  }
  std::vector<LabelledQuery> asked;
  std::copy_if(queries.begin(), queries.end(), std::back_inserter(asked),
               [&](const LabelledQuery& query) { return classes.count(query.label) > 0; });
  if (asked.empty())
    throw InputError("no query's class has another stored model as its example");
  std::set<std::string> known;
  Labels known_examples;
  std::size_t number = 0;
  for (const auto& [label, models] : classes) {
    for (std::size_t i = 0; number % 2 == 0 && i < models.size(); ++i)
      known.insert(known_examples[models[i]] = label);
    ++number;
  }

  ClassifierOptions expanding;
  expanding.search.filter = [&](const ModelInfo& model) { return shown.count(model.name) == 0; };
  ClassifierOptions plain = expanding;
  plain.search.verifier = nullptr;
  plain.search.expansion = nullptr;
  const std::vector<Labels> draws = oneExampleDraws(classes);
  const std::array<ClassifierPanel, 3> panels{
      {{searcher, {labels}, plain}, {searcher, draws, plain}, {searcher, draws, expanding}}};
  const Classifier of_known(searcher, known_examples, plain);
  ProgressCounter counter(progress, "classifying", asked.size());
  std::vector<ClassificationOutcome> outcomes(asked.size());
  parallelFor(asked.size(), [&](std::size_t q) {
    if (const std::optional<Query> query = asked[q].describe()) {
      for (std::size_t row = 0; row < panels.size(); ++row)
        outcomes[q].rows[row] = panels[row].judge(*query, asked[q].label);
      outcomes[q].match = of_known.classify(*query).match;
    }
    counter.advance();
  });

  ClassificationFigures figures;
  figures.queries = asked.size();
  const std::array rows{&figures.standard, &figures.one_example, &figures.expanded};
  double relatives = 0;
  for (std::size_t q = 0; q < asked.size(); ++q) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row]->nearest_neighbour += outcomes[q].rows[row].nearest_neighbour / asked.size();
      rows[row]->svm += outcomes[q].rows[row].svm / asked.size();
    }
    const bool is_relative = known.count(asked[q].label) > 0;
    relatives += is_relative ? 1 : 0;
    (is_relative ? figures.relatives_kept : figures.strangers_refused) +=
        outcomes[q].match == is_relative ? 1 : 0;
  }
  figures.relatives_kept /= std::max(relatives, 1.);
  figures.strangers_refused /= std::max(asked.size() - relatives, 1.);
  return figures;
}

}  // namespace shapeseek
