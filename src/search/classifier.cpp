#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/expansion/kernel_svm.h>
#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/search/classifier.h>

#include <format>

namespace shapeseek {
namespace {

// A class with more examples gains little from expanding them, and each costs a verification.
constexpr std::size_t kMostExpandedExamples = 3;
// So many examples, or scans of them, are tried to find the threshold. More make it steadier.
constexpr std::size_t kCompleteProbes = 128;
constexpr std::size_t kScannedProbes = 32;
// With one example of each class, relatives are taken to score this share of the way from the
// strangers' score to 1. More would refuse more strangers, and more relatives with them.
constexpr double kAssumedKinship = 0.1;

struct Mean {
  double sum = 0;
  double count = 0;

  void add(float value) {
    if (value != kExcluded) {
      sum += value;
      ++count;
    }
  }
  double valueOr(double fallback) const { return count > 0 ? sum / count : fallback; }
};

}  // namespace

Classifier::Classifier(std::shared_ptr<const Searcher> searcher, const Labels& labels,
                       ClassifierOptions options)
    : searcher_(std::move(searcher)), options_(std::move(options)) {
  std::map<std::string, std::size_t> numbers;  // In the order of the models, so names break no tie.
  const std::vector<ModelInfo>& models = searcher_->models().models();
  for (std::size_t model = 0; model < models.size(); ++model) {
    const auto label = labels.find(models[model].name);
    if (label == labels.end() || (options_.search.filter && !options_.search.filter(models[model])))
      continue;
    const auto [number, is_new] = numbers.emplace(label->second, labels_.size());
    if (is_new)
      labels_.push_back(label->second);
    examples_.push_back({model, number->second, {model}});
  }
  if (examples_.empty() || options_.neighbours == 0)
    throw UsageError("a classifier needs a stored model with a label, and a neighbour to vote");
  if (options_.rule == ClassRule::kSvm && examples_.size() > KernelSvm::kMostExamples) {
    throw UsageError(std::format("an SVM takes at most {} examples; use nearest neighbours",
                                 KernelSvm::kMostExamples));
  }
  if (options_.search.verifier.value_or(searcher_->method().verifier) &&
      options_.search.expansion.value_or(searcher_->method().expansion))
    expandExamples();
  if (options_.rule == ClassRule::kSvm)
    trainSvm();
}

void Classifier::expandExamples() {
  std::vector<std::size_t> sizes(labels_.size());
  std::vector<bool> is_example(searcher_->gallery().size());
  for (const Example& example : examples_) {
    ++sizes[example.label];
    is_example[example.model] = true;
  }
  parallelFor(examples_.size(), [&](std::size_t i) {
    Example& example = examples_[i];
    if (sizes[example.label] > kMostExpandedExamples)
      return;
    const Searcher::Outcome outcome =
        searcher_->rank(searcher_->gallery().query(example.model), options_.search);
    for (const std::size_t model : outcome.verdict.accepted) {
      if (!is_example[model])
        example.members.push_back(model);
    }
  });
}

void Classifier::trainSvm() {
  Matrix kernel(examples_.size(), examples_.size());
  std::vector<std::size_t> classes(examples_.size());
  parallelFor(examples_.size(), [&](std::size_t i) {
    const std::vector<float> row =
        likenessToExamples(search(searcher_->gallery().query(examples_[i].model)));
    std::copy(row.begin(), row.end(), kernel.row(i));
    classes[i] = examples_[i].label;
  });
  svm_ = std::make_shared<KernelSvm>(kernel, classes);
}

Classification Classifier::classify(const Shape& shape) const {
  return classify(searcher_->describe(shape, options_.search.partial));
}

Classification Classifier::classify(const Query& query) const {
  Classification answer;
  answer.results = rankClasses(search(query));
  const Scores scores = firstScores(query);
  answer.likeness = kExcluded;
  for (const Example& example : examples_)
    answer.likeness = std::max<double>(answer.likeness, scores[example.model]);
  const bool partial = query.comparison.partial;
  const std::lock_guard lock(threshold_mutex_);
  if (thresholds_.count(partial) == 0)
    thresholds_[partial] = options_.threshold ? *options_.threshold : measureThreshold(partial);
  answer.threshold = thresholds_[partial];
  answer.match = answer.likeness >= answer.threshold;
  return answer;
}

Scores Classifier::search(Query query) const {
  // A stored model is asked about like any shape, since a search would leave it out.
  const Verifier::ConstPtr verifier =
      options_.search.verifier.value_or(searcher_->method().verifier);
  if (verifier && verifier->readsFeatures())
    query.features = searcher_->gallery().featuresOf(query);
  query.model.reset();
  query.comparison.distance = options_.search.distance;
  return searcher_->rank(query, options_.search).scores;
}

Scores Classifier::firstScores(Query query) const {
  query.comparison.distance = options_.search.distance;
  return searcher_->gallery().scores(query);
}

std::vector<float> Classifier::likenessToExamples(const Scores& scores) const {
  std::vector<float> likeness;
  for (const Example& example : examples_) {
    Mean mean;
    for (const std::size_t member : example.members)
      mean.add(scores.at(member));
    likeness.push_back(static_cast<float>(mean.valueOr(0)));
  }
  return likeness;
}

std::vector<ClassResult> Classifier::rankClasses(const Scores& scores) const {
  const std::vector<float> likeness = likenessToExamples(scores);
  const std::vector<std::size_t> order = largest(likeness, likeness.size());
  const std::size_t voters = std::min(options_.neighbours, order.size());
  // A class's first vote counts as its likeness, which thus settles ties, and each further one
  // as 1.
  std::vector<float> merits(labels_.size());
  std::vector<const Example*> nearest(labels_.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const Example& example = examples_[order[rank]];
    if (nearest[example.label] == nullptr) {
      nearest[example.label] = &example;
      merits[example.label] = likeness[order[rank]] / static_cast<float>(voters);
    } else if (rank < voters) {
      merits[example.label] += 1 / static_cast<float>(voters);
    }
  }
  if (svm_ && labels_.size() > 1)
    merits = svm_->classScores(likeness);
  std::vector<ClassResult> results;
  for (const std::size_t label : largest(merits, merits.size()))
    results.push_back(
        {labels_[label], merits[label], searcher_->models().models()[nearest[label]->model].name});
  return results;
}

// An example's best score in its own class is what a relative would get, and its best in the other
// classes what a stranger would. The threshold lies halfway between their means.
double Classifier::measureThreshold(bool partial) const {
  const std::vector<std::size_t> probes =
      Random(0).subset(examples_.size(), partial ? kScannedProbes : kCompleteProbes);
  std::vector<std::array<float, 2>> best(probes.size(), {kExcluded, kExcluded});
  parallelFor(probes.size(), [&](std::size_t i) {
    const Example& probe = examples_[probes[i]];
    Scores scores;
    try {
      ScanOptions view;
      view.seed = i;
      scores = firstScores(
          partial ? searcher_->describe(
                        scanShape(searcher_->models().geometry(probe.model), view).cloud, true)
                  : searcher_->gallery().query(probe.model));
    } catch (const InputError&) {
      return;  // This view shows too little of it.
    }
    for (const Example& other : examples_) {
      float& score = best[i][other.label == probe.label ? 0 : 1];
      score = other.model == probe.model ? score : std::max(score, scores[other.model]);
    }
  });
  Mean relatives;
  Mean strangers;
  for (const auto [own, other] : best) {
    relatives.add(own);
    strangers.add(other);
  }
  // A few classes oppose each other in a centred code, but a true stranger scores about 0.
  const double stranger = std::max(strangers.valueOr(0), 0.);
  return (stranger + relatives.valueOr(stranger + kAssumedKinship * (1 - stranger))) / 2;
}

}  // namespace shapeseek
