#include <shapeseek/common/error.h>
#include <shapeseek/shortlist/inverted_file.h>

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace shapeseek {
namespace {

// Words and the codes' two halves are records of their own, so that opening reads only what it
// keeps.
constexpr const char* kWords = "words";
constexpr const char* kHeads = "heads";
constexpr const char* kTails = "tails";
constexpr std::size_t kHalf = sizeof(Code) / 2;

using Words = std::vector<std::uint16_t>;

// Calls visit(level, words) for each list of a record of words.
template <typename Visit>
void forEachList(std::string_view record, const Visit& visit) {
  ByteReader reader(record);
  for (auto lists = reader.read<std::uint32_t>(); lists > 0; --lists) {
    const auto level = reader.read<std::int32_t>();
    const Words words = reader.readVector<std::uint16_t>();
    checkRecord(std::abs(std::int64_t{level}) < 250 && !words.empty());
    visit(level, words);
  }
}

// Keeps the nearest of many hits. Distances are small whole numbers, so counting replaces sorting.
class NearestHits {
 public:
  explicit NearestHits(std::size_t count) : count_(count) { hits_.reserve(8 * count); }

  bool isFull() const { return kept_ >= count_; }

  // What is this far away is of no interest.
  std::uint32_t limit() const { return isFull() ? limit_ : ~0U; }

  void add(const CodeTable::Hit& hit) {
    hits_.push_back(hit);
    ++at_distance_[hit.distance];
    ++kept_;
    limit_ = std::max(limit_, hit.distance + 1);
  }

  void tighten() {
    while (isFull() && kept_ - at_distance_[limit_ - 1] >= count_)
      kept_ -= at_distance_[--limit_];
  }

  std::vector<CodeTable::Hit> take() {
    std::size_t size = 0;
    for (const CodeTable::Hit& hit : hits_) {
      const bool is_near = hit.distance < limit_;
      hits_[size] = hit;
      size += is_near ? 1 : 0;
    }
    hits_.resize(size);
    return std::move(hits_);
  }

 private:
  std::size_t count_;
  std::size_t kept_ = 0;
  std::uint32_t limit_ = 0;
  std::vector<CodeTable::Hit> hits_;
  std::array<std::uint32_t, 255 * kHalf + 1> at_distance_{};
};

}  // namespace

Records InvertedFile::pack(const std::vector<WordList>& lists, const std::string& prefix) {
  ByteWriter words;
  Bytes heads;
  Bytes tails;
  words.write(static_cast<std::uint32_t>(lists.size()));
  for (const WordList& list : lists) {
    words.write(static_cast<std::int32_t>(list.level));
    words.write(Words(list.words.begin(), list.words.end()));
    const auto [first_halves, second_halves] = halvesOf(list.codes);
    heads += first_halves;
    tails += second_halves;
  }
  return {{prefix + kWords, words.take()}, {prefix + kHeads, heads}, {prefix + kTails, tails}};
}

std::vector<std::pair<int, CodeTable>> InvertedFile::codesOf(const Collection& models,
                                                             std::size_t model,
                                                             const std::string& prefix) {
  const Bytes head_record = models.record(model, prefix + kHeads);
  const Bytes tail_record = models.record(model, prefix + kTails);
  ByteReader heads(head_record);
  ByteReader tails(tail_record);
  std::vector<std::pair<int, CodeTable>> lists;
  forEachList(models.record(model, prefix + kWords), [&](int level, const Words& words) {
    lists.emplace_back(level,
                       CodeTable(heads.take(words.size(), kHalf), tails.take(words.size(), kHalf)));
  });
  return lists;
}

InvertedFile::InvertedFile(const Collection& models, const std::string& prefix,
                           std::size_t vocabulary_size) {
  std::vector<Bytes> word_records(models.models().size());
  models.forEachRecord(prefix + kWords, [&](std::size_t model, std::string_view record) {
    word_records[model] = record;
    forEachList(record, [&](int level, const Words& words) {
      checkRecord(*std::max_element(words.begin(), words.end()) < vocabulary_size);
      const std::size_t first = first_lists_.emplace(level, starts_.size()).first->second;
      starts_.resize(first_lists_.size() * vocabulary_size);
      for (const std::uint16_t word : words)
        ++starts_[first + word];
    });
  });
  if (std::accumulate(starts_.begin(), starts_.end(), std::uint64_t{0}) > ~std::uint32_t{0})
    throw DatabaseError("identify takes at most about two million models; split the database");
  starts_.push_back(0);
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

  models_.resize(starts_.back());
  codes_ = CodeTable(models_.size(), kHalf);
  models.forEachRecord(prefix + kHeads, [&](std::size_t model, std::string_view record) {
    ByteReader reader(record);
    forEachList(word_records[model], [&](int level, const Words& words) {
      const char* heads = reader.take(words.size(), kHalf).data();
      const std::size_t first = first_lists_.at(level);
      for (std::size_t i = 0; i < words.size(); ++i) {
        const std::uint32_t entry = --starts_[first + words[i]];
        models_[entry] = model;
        codes_.set(entry, heads + i * kHalf);
      }
    });
  });
}

std::vector<int> InvertedFile::levels() const {
  return first_lists_ | std::views::keys | std::ranges::to<std::vector>();
}

// The `count` nearest and any that tie with the last, with the model in place of the entry.
std::vector<CodeTable::Hit> InvertedFile::nearestEntries(const WordList& query, std::size_t feature,
                                                         std::size_t first_list, std::size_t count,
                                                         const std::vector<bool>& admitted) const {
  constexpr std::size_t kStretch = 256;  // After so many entries, the limit may tighten.
  // After so many, a feature's further words are skipped. It bounds the time in a large database.
  constexpr std::size_t kEnoughEntries = 6000;
  NearestHits nearest(count);
  std::vector<CodeTable::Hit> hits;
  const std::size_t probes = query.words.size() / query.codes.size();
  for (std::size_t probe = 0, compared = 0; probe < probes; ++probe) {
    if (compared > kEnoughEntries && nearest.isFull())
      break;
    const std::size_t list = first_list + query.words[feature * probes + probe];
    const std::size_t end = starts_[list + 1];
    compared += end - starts_[list];
    for (std::size_t begin = starts_[list]; begin < end; hits.clear()) {
      const std::size_t stop = std::min(end, begin + (nearest.isFull() ? kStretch : 2 * count));
      codes_.within(query.codes[feature], std::exchange(begin, stop), stop, nearest.limit(), hits);
      for (const auto [distance, entry] : hits) {
        if (admitted[models_[entry]])
          nearest.add({distance, models_[entry]});
      }
      nearest.tighten();
    }
  }
  return nearest.take();
}

std::vector<float> InvertedFile::votes(const WordList& query, int level,
                                       const std::vector<bool>& admitted) const {
  std::vector<float> votes(admitted.size());
  if (!hasLevel(level))
    return votes;
  // The more models are alike, the further down a feature's own model comes.
  constexpr double kNearestAmongThousand = 16;
  const auto thousands =
      static_cast<double>(std::count(admitted.begin(), admitted.end(), true)) / 1000;
  const auto nearest =
      static_cast<std::size_t>(kNearestAmongThousand * std::sqrt(std::max(thousands, 1.)));
  std::vector<float> given(admitted.size());  // By one feature: only a model's nearest counts.
  for (std::size_t feature = 0; feature < query.codes.size(); ++feature) {
    const std::vector<CodeTable::Hit> hits =
        nearestEntries(query, feature, first_lists_.at(level), nearest, admitted);
    std::uint32_t farthest = 0;
    for (const CodeTable::Hit& hit : hits)
      farthest = std::max(farthest, hit.distance);
    for (const auto [distance, model] : hits) {
      given[model] = std::max(given[model],
                              1 - static_cast<float>(distance) / static_cast<float>(farthest + 2));
    }
    for (const CodeTable::Hit& hit : hits)
      votes[hit.index] += std::exchange(given[hit.index], 0);
  }
  // Where few models have this level, chance alone gives each of them many votes.
  const auto voted = std::count_if(votes.begin(), votes.end(), [](float vote) { return vote > 0; });
  const float usual =
      std::accumulate(votes.begin(), votes.end(), 0.F) / static_cast<float>(voted + 1);
  for (float& vote : votes)
    vote = vote > 0 ? vote / usual : 0;
  return votes;
}

}  // namespace shapeseek
