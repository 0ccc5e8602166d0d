#include <shapeseek/common/error.h>
#include <shapeseek/shortlist/histogram_index.h>

#include <algorithm>
#include <cmath>

namespace shapeseek {
namespace {

// A bin of a histogram, or a model in a bin's list.
struct HistogramEntry {
  std::uint32_t index;
  float value;
};
using SparseHistogram = std::vector<HistogramEntry>;

SparseHistogram sparseOf(const Signature& signature) {
  SparseHistogram histogram;
  const float* values = signature.row(0);
  for (std::uint32_t bin = 0; bin < signature.rows() * signature.cols(); ++bin) {
    if (values[bin] == 0)
      continue;
    if (!(values[bin] > 0))
      throw UsageError("a histogram cannot hold a negative or undefined number");
    histogram.push_back({bin, values[bin]});
  }
  return histogram;
}

SparseHistogram pooledShells(SparseHistogram shells, std::size_t words) {
  for (HistogramEntry& entry : shells)
    entry.index %= words;
  std::stable_sort(shells.begin(), shells.end(),
                   [](const auto& a, const auto& b) { return a.index < b.index; });
  SparseHistogram pooled;
  for (const HistogramEntry& entry : shells) {
    if (!pooled.empty() && pooled.back().index == entry.index)
      pooled.back().value += entry.value;
    else
      pooled.push_back(entry);
  }
  return pooled;
}

float squaredLength(const SparseHistogram& histogram) {
  float sum = 0;
  for (const HistogramEntry& entry : histogram)
    sum += entry.value * entry.value;
  return sum;
}

class HistogramLists {
 public:
  HistogramLists() = default;

  HistogramLists(const std::vector<SparseHistogram>& models, std::size_t bins, bool tf_idf)
      : weights_(bins, 1), lists_(bins) {
    std::vector<std::size_t> holders(bins);
    for (const SparseHistogram& model : models) {
      for (const HistogramEntry& entry : model)
        ++holders[entry.index];
    }
    for (std::size_t bin = 0; bin < bins; ++bin) {
      lists_[bin].reserve(holders[bin]);
      if (tf_idf)
        weights_[bin] = std::log(float(models.size() + 1) / std::max(1.F, float(holders[bin])));
    }
    for (std::uint32_t model = 0; model < models.size(); ++model) {
      const SparseHistogram histogram = weighted(models[model]);
      squared_lengths_.push_back(squaredLength(histogram));
      for (const HistogramEntry& entry : histogram)
        lists_[entry.index].push_back({model, entry.value});
    }
  }

  Scores scores(const SparseHistogram& counts, Distance distance, float smoothing) const {
    const SparseHistogram query = weighted(counts);
    if (distance == Distance::kL1)
      return sumOverSharedBins(query, [](float q, float p) { return std::min(q, p); });
    if (distance == Distance::kKullbackLeibler)
      return divergenceScores(query, smoothing);
    Scores scores = sumOverSharedBins(query, std::multiplies<>());
    const float own = squaredLength(query);
    for (std::size_t model = 0; model < scores.size(); ++model) {
      const float other = squared_lengths_[model];
      if (distance == Distance::kL2)
        scores[model] = 1 - std::sqrt(std::max(0.F, own + other - 2 * scores[model]) / 2);
      else if (scores[model] > 0)
        scores[model] /= std::sqrt(own * other);
    }
    return scores;
  }

 private:
  SparseHistogram weighted(SparseHistogram histogram) const {
    float sum = 0;
    for (HistogramEntry& entry : histogram)
      sum += entry.value *= weights_[entry.index];
    for (HistogramEntry& entry : histogram)
      entry.value /= sum;
    return histogram;
  }

  template <typename Term>
  Scores sumOverSharedBins(const SparseHistogram& query, const Term& term) const {
    Scores sums(squared_lengths_.size());
    for (const HistogramEntry& bin : query) {
      for (const HistogramEntry& model : lists_[bin.index])
        sums[model.index] += term(bin.value, model.value);
    }
    return sums;
  }

  // KL is the divergence from a model that has none of the query's bins, less a gain for each bin
  // that the model does have.
  Scores divergenceScores(const SparseHistogram& query, float smoothing) const {
    const float floor = smoothing / static_cast<float>(lists_.size());
    float from_nothing = 0;
    for (const HistogramEntry& bin : query)
      from_nothing += bin.value * std::log(bin.value / floor);
    const float lift = (1 - smoothing) / floor;
    Scores scores =
        sumOverSharedBins(query, [lift](float q, float p) { return q * std::log(1 + lift * p); });
    for (float& score : scores)
      score = query.empty() ? 0 : std::exp(score - from_nothing);
    return scores;
  }

  std::vector<float> weights_;
  std::vector<SparseHistogram> lists_;
  std::vector<float> squared_lengths_;
};

class HistogramIndex : public SignatureIndex {
 public:
  HistogramIndex(std::size_t models, const Indexing::ForEachRecord& records,
                 const HistogramOptions& options)
      : options_(options), histograms_(models) {
    records([this](std::size_t model, std::string_view record) { read(model, record); });
    by_shell_ = HistogramLists(histograms_, shells_ * words_, options.tf_idf);
    if (shells_ > 1) {
      std::vector<SparseHistogram> pooled;
      pooled.reserve(histograms_.size());
      for (const SparseHistogram& histogram : histograms_)
        pooled.push_back(pooledShells(histogram, words_));
      pooled_ = HistogramLists(pooled, words_, options.tf_idf);
    }
  }

  Scores scores(const Signature& query, const Comparison& comparison) const override {
    if (histograms_.empty())
      return {};
    if (query.rows() != shells_ || query.cols() != words_)
      throw UsageError("the query's histogram and the stored ones differ in size");
    const Distance distance = comparison.distance.value_or(
        comparison.partial ? options_.partial_distance : options_.distance);
    if (comparison.partial && shells_ > 1)
      return pooled_.scores(pooledShells(sparseOf(query), words_), distance, options_.smoothing);
    return by_shell_.scores(sparseOf(query), distance, options_.smoothing);
  }

  Signature signature(std::size_t model) const override {
    Signature dense(shells_, words_);
    for (const HistogramEntry& entry : histograms_.at(model))
      dense.row(0)[entry.index] = entry.value;
    return dense;
  }

 private:
  void read(std::size_t model, std::string_view record) {
    constexpr std::size_t kMostBins = 1U << 26U;  // Far past any vocabulary; only damage gets here.
    ByteReader reader(record);
    const std::size_t shells = reader.read<std::uint32_t>();
    const std::size_t words = reader.read<std::uint32_t>();
    checkRecord(shells * words <= kMostBins &&
                (shells_ == 0 || (shells == shells_ && words == words_)));
    shells_ = shells;
    words_ = words;
    histograms_.at(model) = reader.readVector<HistogramEntry>();
    for (const HistogramEntry& entry : histograms_[model])
      checkRecord(entry.index < shells * words && entry.value > 0);
  }

  HistogramOptions options_;
  std::size_t shells_ = 0;
  std::size_t words_ = 0;
  std::vector<SparseHistogram> histograms_;
  HistogramLists by_shell_;
  HistogramLists pooled_;
};

}  // namespace

HistogramIndexing::HistogramIndexing(const HistogramOptions& options) : options_(options) {
  if (!(options.smoothing > 0 && options.smoothing < 1))
    throw UsageError("the smoothing of the Kullback-Leibler divergence must lie between 0 and 1");
}

// The options act when a query is scored, so the records do not depend on them.
std::string HistogramIndexing::name() const { return "histogram/1"; }

Bytes HistogramIndexing::pack(const Signature& signature) const {
  ByteWriter writer;
  writer.write(static_cast<std::uint32_t>(signature.rows()));
  writer.write(static_cast<std::uint32_t>(signature.cols()));
  writer.write(sparseOf(signature));
  return writer.take();
}

SignatureIndex::ConstPtr HistogramIndexing::open(std::size_t models,
                                                 const ForEachRecord& records) const {
  return std::make_shared<HistogramIndex>(models, records, options_);
}

}  // namespace shapeseek
