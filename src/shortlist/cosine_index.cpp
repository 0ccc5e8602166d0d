#include <fmt/core.h>
#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/shortlist/cosine_index.h>

#include <cmath>

#include "shortlist/byte_kernels.h"

namespace shapeseek {
namespace {

// A signature's direction: `unit` times `values` has length 1, unless it is zero.
struct ByteSignature {
  float unit = 0;
  std::vector<std::int8_t> values;

  explicit ByteSignature(const Signature& signature) : values(signature.eigen().size()) {
    const Eigen::Map<const Eigen::ArrayXf> numbers(signature.row(0), signature.eigen().size());
    const float largest = values.empty() ? 0 : numbers.abs().maxCoeff();
    if (!(largest > 0) || !numbers.allFinite())
      return;
    const Eigen::ArrayXf rounded = (numbers / largest * 127).round();
    std::transform(rounded.begin(), rounded.end(), values.begin(),
                   [](float value) { return static_cast<std::int8_t>(value); });
    unit = 1 / rounded.matrix().norm();
  }
};

class CosineIndex : public SignatureIndex {
 public:
  CosineIndex(std::size_t models, const Indexing::ForEachRecord& records,
              const CosineIndexOptions& options)
      : options_(options), units_(models) {
    records([&](std::size_t model, std::string_view record) {
      ByteReader reader(record);
      const auto rows = reader.read<std::uint32_t>();
      units_.at(model) = reader.read<float>();
      const std::string_view values = reader.readText();
      if (rows_ == 0)
        allocate(rows, values.size());
      checkRecord(rows > 0 && rows == rows_ && values.size() == length_ && length_ % rows == 0 &&
                  std::isfinite(units_[model]));
      std::int8_t* row = values_.data() + model * stride_;
      std::copy(values.begin(), values.end(), row);
      if (!signs_.empty())
        packSigns(row, stride_, &signs_[model * stride_ / 8]);
    });
  }

  Scores scores(const Signature& query, const Comparison& comparison) const override {
    if (comparison.distance.value_or(Distance::kCosine) != Distance::kCosine) {
      throw UsageError(fmt::format(
          "this method's signatures are signed directions, not frequencies, so they are compared "
          "by cosine and not by {}",
          nameOf(*comparison.distance)));
    }
    ByteSignature bytes(query);
    if (!units_.empty() && bytes.values.size() != length_)
      throw UsageError("the query's signature and the stored ones differ in size");
    bytes.values.resize(stride_);
    const std::vector<std::int16_t> wide(bytes.values.begin(), bytes.values.end());
    const auto cosine = [&](std::size_t model) {
      const std::int64_t dot = dotBytes(wide.data(), values_.data() + model * stride_, stride_);
      return std::min(static_cast<float>(dot) * (bytes.unit * units_[model]), 1.F);
    };
    if (!signs_.empty())
      return rescored(signAgreement(bytes.values), cosine);
    Scores all(units_.size());
    parallelBlocks(all.size(), 256, [&](std::size_t begin, std::size_t end) {
      for (std::size_t model = begin; model < end; ++model)
        all[model] = cosine(model);
    });
    return all;
  }

  Signature signature(std::size_t model) const override {
    Signature stored(rows_, length_ / rows_);
    const std::int8_t* row = values_.data() + model * stride_;
    std::transform(row, row + length_, stored.row(0),
                   [unit = units_.at(model)](float value) { return value * unit; });
    return stored;
  }

 private:
  void allocate(std::size_t rows, std::size_t length) {
    constexpr std::size_t kStep = 8 * kByteRowAlignment;
    rows_ = rows;
    length_ = length;
    stride_ = (length + kStep - 1) / kStep * kStep;
    values_.resize(units_.size() * stride_);
    if (units_.size() > options_.exact_up_to)
      signs_.resize(values_.size() / 8);
  }

  // Among the query's numbers of more than mean size, the signs that agree less those that differ.
  Scores signAgreement(const std::vector<std::int8_t>& query) const {
    std::int64_t total = 0;
    for (const std::int8_t value : query)
      total += std::abs(value);
    const auto mean = static_cast<int>(total / static_cast<std::int64_t>(length_ + 1));
    std::vector<std::int8_t> is_large(stride_);
    std::transform(query.begin(), query.end(), is_large.begin(),
                   [&](std::int8_t value) { return std::abs(value) > mean ? -1 : 0; });
    const auto compared = static_cast<float>(std::count(is_large.begin(), is_large.end(), -1));
    const std::size_t bytes = stride_ / 8;
    std::vector<std::uint8_t> signs(bytes);
    std::vector<std::uint8_t> mask(bytes);
    packSigns(query.data(), stride_, signs.data());
    packSigns(is_large.data(), stride_, mask.data());

    Scores agreement(units_.size());
    parallelBlocks(agreement.size(), 2048, [&](std::size_t begin, std::size_t end) {
      countDifferingBits(signs.data(), mask.data(), &signs_[begin * bytes], bytes, end - begin,
                         &agreement[begin]);
    });
    for (float& count : agreement)
      count = compared - 2 * count;
    return agreement;
  }

  // The best get their cosines, which also tell by what factor the others' counts become estimates.
  template <typename Cosine>
  Scores rescored(Scores scores, const Cosine& cosine) const {
    const Ranking best = bestModels(scores, options_.rescored);
    Scores exact;
    float product = 0;
    float squares = 1;
    for (const std::size_t model : best) {
      exact.push_back(cosine(model));
      product += exact.back() * scores[model];
      squares += scores[model] * scores[model];
    }
    for (float& score : scores)
      score = std::min(score * (product / squares), 1.F);
    for (std::size_t i = 0; i < best.size(); ++i)
      scores[best[i]] = exact[i];
    return scores;
  }

  CosineIndexOptions options_;
  std::size_t rows_ = 0;    // Of a signature.
  std::size_t length_ = 0;  // Its numbers.
  std::size_t stride_ = 0;  // With the padding that the kernels need.
  std::vector<float> units_;
  std::vector<std::int8_t> values_;
  std::vector<std::uint8_t> signs_;  // Only in a large collection.
};

}  // namespace

Bytes CosineIndexing::pack(const Signature& signature) const {
  const ByteSignature bytes(signature);
  ByteWriter writer;
  writer.write(static_cast<std::uint32_t>(signature.rows()));
  writer.write(bytes.unit);
  writer.write(bytes.values);
  return writer.take();
}

SignatureIndex::ConstPtr CosineIndexing::open(std::size_t models,
                                              const ForEachRecord& records) const {
  return std::make_shared<CosineIndex>(models, records, options_);
}

}  // namespace shapeseek
