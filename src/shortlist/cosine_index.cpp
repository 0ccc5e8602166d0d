#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/shortlist/cosine_index.h>
#include <format>

#include <atomic>
#include <cmath>
#include <mutex>
#include <numeric>

#include "shortlist/byte_kernels.h"

namespace shapeseek {
namespace {

// A signature's direction: `unit` times `values` has length 1, unless it is zero.
struct ByteSignature {
  std::size_t rows = 0;
  std::size_t length = 0;  // Of the values, without the padding that the kernels need.
  float unit = 0;
  std::vector<std::int8_t> values;

  explicit ByteSignature(const Signature& signature)
      : rows(signature.rows()), length(rows * signature.cols()), values(padded(length)) {
    const Eigen::Map<const Eigen::ArrayXf> numbers(signature.row(0), signature.eigen().size());
    const float largest = length == 0 ? 0 : numbers.abs().maxCoeff();
    if (!(largest > 0) || !numbers.allFinite())
      return;
    const Eigen::ArrayXf rounded = (numbers / largest * 127).round();
    std::transform(rounded.begin(), rounded.end(), values.begin(),
                   [](float value) { return static_cast<std::int8_t>(value); });
    unit = 1 / rounded.matrix().norm();
  }

  explicit ByteSignature(std::string_view record) {
    ByteReader reader(record);
    rows = reader.read<std::uint32_t>();
    unit = reader.read<float>();
    const std::string_view numbers = reader.readText();
    length = numbers.size();
    checkRecord(rows > 0 && length % rows == 0 && std::isfinite(unit));
    values.resize(padded(length));
    std::copy(numbers.begin(), numbers.end(), values.begin());
  }

  Bytes record() const {
    ByteWriter writer;
    writer.write(static_cast<std::uint32_t>(rows));
    writer.write(unit);
    writer.write(std::vector<std::int8_t>(values.begin(), values.begin() + length));
    return writer.take();
  }

  static std::size_t padded(std::size_t count) {
    constexpr std::size_t kStep = 8 * kByteRowAlignment;
    return (count + kStep - 1) / kStep * kStep;
  }
};

std::vector<std::uint8_t> signsOf(const std::vector<std::int8_t>& values) {
  std::vector<std::uint8_t> signs(values.size() / 8);
  packSigns(values.data(), values.size(), signs.data());
  return signs;
}

class CosineIndex : public SignatureIndex {
 public:
  CosineIndex(Indexing::Store store, const CosineIndexOptions& options)
      : store_(std::move(store)), options_(options), cache_(store_.models) {}

  Scores scores(const Signature& query, const Comparison& comparison) const override {
    if (comparison.distance.value_or(Distance::kCosine) != Distance::kCosine) {
      throw UsageError(std::format(
          "this method's signatures are signed directions, not frequencies, so they are compared "
          "by cosine and not by {}",
          nameOf(*comparison.distance)));
    }
    const ByteSignature bytes(query);
    if (store_.models > 0 && bytes.length != stored(0)->length)
      throw UsageError("the query's signature and the stored ones differ in size");
    if (store_.models > options_.exact_up_to)
      return rescored(signAgreement(bytes), bytes);
    Ranking all(store_.models);
    std::iota(all.begin(), all.end(), 0);
    return cosines(bytes, all);
  }

  Signature signature(std::size_t model) const override {
    const std::shared_ptr<const ByteSignature> bytes = stored(model);
    Signature numbers(bytes->rows, bytes->length / bytes->rows);
    std::transform(bytes->values.begin(), bytes->values.begin() + bytes->length, numbers.row(0),
                   [unit = bytes->unit](float value) { return value * unit; });
    return numbers;
  }

 private:
  std::shared_ptr<const ByteSignature> stored(std::size_t model) const {
    std::shared_ptr<const ByteSignature> bytes = cache_.at(model).load();
    if (!bytes) {
      bytes = std::make_shared<const ByteSignature>(store_.record(model));
      const std::size_t read = bytes_read_ += bytes->values.size();
      if (read <= options_.cache_bytes)
        cache_[model].store(bytes);
    }
    return bytes;
  }

  // The signs of all models, of `size` bytes each.
  const std::vector<std::uint8_t>& storedSigns(std::size_t size) const {
    const std::lock_guard lock(signs_mutex_);
    if (signs_.empty()) {
      std::vector<std::uint8_t> signs(store_.models * size);
      store_.sketches([&](std::size_t model, std::string_view sketch) {
        checkRecord(sketch.size() == size);
        std::copy(sketch.begin(), sketch.end(), &signs.at(model * size));
      });
      signs_ = std::move(signs);
    }
    return signs_;
  }

  Scores cosines(const ByteSignature& query, const Ranking& models) const {
    const std::vector<std::int16_t> wide(query.values.begin(), query.values.end());
    Scores exact(models.size());
    parallelBlocks(models.size(), 128, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        const std::shared_ptr<const ByteSignature> model = stored(models[i]);
        checkRecord(model->length == query.length);
        const std::int64_t dot = dotBytes(wide.data(), model->values.data(), wide.size());
        exact[i] = std::min(static_cast<float>(dot) * (query.unit * model->unit), 1.F);
      }
    });
    return exact;
  }

  // Among the query's numbers of more than mean size, the signs that agree less those that differ.
  Scores signAgreement(const ByteSignature& query) const {
    std::int64_t total = 0;
    for (const std::int8_t value : query.values)
      total += std::abs(value);
    const auto mean = static_cast<int>(total / static_cast<std::int64_t>(query.length + 1));
    std::vector<std::int8_t> is_large(query.values.size());
    std::transform(query.values.begin(), query.values.end(), is_large.begin(),
                   [&](std::int8_t value) { return std::abs(value) > mean ? -1 : 0; });
    const auto compared = static_cast<float>(std::count(is_large.begin(), is_large.end(), -1));
    const std::vector<std::uint8_t> signs = signsOf(query.values);
    const std::vector<std::uint8_t> mask = signsOf(is_large);
    const std::vector<std::uint8_t>& all = storedSigns(signs.size());

    Scores agreement(store_.models);
    parallelBlocks(agreement.size(), 2048, [&](std::size_t begin, std::size_t end) {
      countDifferingBits(signs.data(), mask.data(), &all[begin * signs.size()], signs.size(),
                         end - begin, &agreement[begin]);
    });
    for (float& count : agreement)
      count = compared - 2 * count;
    return agreement;
  }

  // The best get their cosines, which also tell by what factor the others' counts become estimates.
  Scores rescored(Scores scores, const ByteSignature& query) const {
    const Ranking best = bestModels(scores, options_.rescored);
    const Scores exact = cosines(query, best);
    float product = 0;
    float squares = 1;
    for (std::size_t i = 0; i < best.size(); ++i) {
      product += exact[i] * scores[best[i]];
      squares += scores[best[i]] * scores[best[i]];
    }
    for (float& score : scores)
      score = std::min(score * (product / squares), 1.F);
    for (std::size_t i = 0; i < best.size(); ++i)
      scores[best[i]] = exact[i];
    return scores;
  }

  Indexing::Store store_;
  CosineIndexOptions options_;
  mutable std::vector<std::atomic<std::shared_ptr<const ByteSignature>>> cache_;
  mutable std::atomic<std::size_t> bytes_read_ = 0;
  mutable std::mutex signs_mutex_;
  mutable std::vector<std::uint8_t> signs_;
};

}  // namespace

Bytes CosineIndexing::pack(const Signature& signature) const {
  return ByteSignature(signature).record();
}

Bytes CosineIndexing::sketch(std::string_view record) const {
  const std::vector<std::uint8_t> signs = signsOf(ByteSignature(record).values);
  return {signs.begin(), signs.end()};
}

SignatureIndex::ConstPtr CosineIndexing::open(std::size_t models,
                                              const ForEachRecord& records) const {
  const auto kept = std::make_shared<std::vector<Bytes>>(models);
  records([&](std::size_t model, std::string_view record) { kept->at(model) = record; });
  Store store;
  store.models = models;
  store.record = [kept](std::size_t model) { return (*kept)[model]; };
  store.sketches = [kept](const auto& visit) {
    for (std::size_t model = 0; model < kept->size(); ++model)
      visit(model, CosineIndexing().sketch((*kept)[model]));
  };
  return openLazily(store);
}

SignatureIndex::ConstPtr CosineIndexing::openLazily(const Store& store) const {
  return std::make_shared<CosineIndex>(store, options_);
}

}  // namespace shapeseek
