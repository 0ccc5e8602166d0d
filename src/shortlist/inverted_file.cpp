#include <shapeseek/shortlist/inverted_file.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace shapeseek {
namespace {

// Calls visit(level, word, code) for each feature of a record.
template <typename Visit>
void forEachEntry(std::string_view record, std::size_t vocabulary_size, const Visit& visit) {
  ByteReader reader(record);
  for (auto lists = reader.read<std::uint32_t>(); lists > 0; --lists) {
    const auto level = reader.read<std::int32_t>();
    const auto words = reader.readVector<std::uint16_t>();
    checkRecord(std::abs(std::int64_t{level}) < 250 && !words.empty() &&
                *std::max_element(words.begin(), words.end()) < vocabulary_size);
    visit(level, words, reader.take(words.size(), 32).data());
  }
}

}  // namespace

Bytes InvertedFile::pack(const std::vector<WordList>& model) {
  ByteWriter writer;
  writer.write(static_cast<std::uint32_t>(model.size()));
  for (const WordList& list : model) {
    writer.write(static_cast<std::int32_t>(list.level));
    writer.write(std::vector<std::uint16_t>(list.words.begin(), list.words.end()));
    for (const Code& code : list.codes)
      writer.write(code);
  }
  return writer.take();
}

std::vector<WordList> InvertedFile::unpack(std::string_view record) {
  std::vector<WordList> lists;
  forEachEntry(record, 1U << 16U,
               [&](int level, const std::vector<std::uint16_t>& words, const char* codes) {
                 WordList& list = lists.emplace_back(WordList{
                     level, {words.begin(), words.end()}, std::vector<Code>(words.size())});
                 std::memcpy(list.codes.data(), codes, words.size() * sizeof(Code));
               });
  return lists;
}

InvertedFile::InvertedFile(const Collection& models, std::string_view kind,
                           std::size_t vocabulary_size) {
  using Words = std::vector<std::uint16_t>;
  models.forEachRecord(kind, [&](std::size_t /*model*/, std::string_view record) {
    forEachEntry(
        record, vocabulary_size, [&](int level, const Words& words, const char* /*codes*/) {
          const std::size_t first = first_lists_.emplace(level, starts_.size()).first->second;
          starts_.resize(first_lists_.size() * vocabulary_size);
          for (const std::uint16_t word : words)
            ++starts_[first + word];
        });
  });
  starts_.push_back(0);
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

  models_.resize(starts_.back());
  codes_ = CodeTable(models_.size(), kCodeBytes);
  models.forEachRecord(kind, [&](std::size_t model, std::string_view record) {
    forEachEntry(record, vocabulary_size, [&](int level, const Words& words, const char* codes) {
      const std::size_t first = first_lists_.at(level);
      for (std::size_t i = 0; i < words.size(); ++i) {
        const std::uint32_t entry = --starts_[first + words[i]];
        models_[entry] = model;
        codes_.set(entry, codes + i * 32);
      }
    });
  });
}

std::vector<int> InvertedFile::levels() const {
  std::vector<int> levels;
  for (const auto& [level, first] : first_lists_)
    levels.push_back(level);
  return levels;
}

// Nearest first, with the model in place of the entry.
std::vector<CodeTable::Hit> InvertedFile::nearestEntries(const WordList& query, std::size_t feature,
                                                         std::size_t first_list,
                                                         const std::vector<bool>& admitted) const {
  constexpr std::size_t kNearest = 40;
  constexpr std::size_t kStretch = 128;  // After so many entries, the limit may tighten.
  const auto isNearer = [](const CodeTable::Hit& a, const CodeTable::Hit& b) {
    return (std::uint64_t{a.distance} << 32U | a.index) <
           (std::uint64_t{b.distance} << 32U | b.index);
  };
  std::vector<CodeTable::Hit> hits;
  hits.reserve(2 * kNearest + kStretch);
  std::uint32_t limit = ~0U;
  const auto keepNearest = [&] {
    std::nth_element(hits.begin(), hits.begin() + kNearest - 1, hits.end(), isNearer);
    hits.resize(kNearest);
    limit = hits.back().distance + 1;
  };

  const std::size_t probes = query.words.size() / query.codes.size();
  for (std::size_t probe = 0; probe < probes; ++probe) {
    const std::size_t list = first_list + query.words[feature * probes + probe];
    for (std::size_t begin = starts_[list]; begin < starts_[list + 1]; begin += kStretch) {
      std::size_t kept = hits.size();
      codes_.within(query.codes[feature], begin,
                    std::min<std::size_t>(begin + kStretch, starts_[list + 1]), limit, hits);
      for (std::size_t i = kept; i < hits.size(); ++i) {
        hits[kept] = {hits[i].distance, models_[hits[i].index]};
        kept += admitted[hits[kept].index] ? 1 : 0;
      }
      hits.resize(kept);
      if (hits.size() >= 2 * kNearest)
        keepNearest();
    }
  }
  if (hits.size() > kNearest)
    keepNearest();
  std::sort(hits.begin(), hits.end(), isNearer);
  return hits;
}

std::vector<float> InvertedFile::votes(const WordList& query, int level,
                                       const std::vector<bool>& admitted) const {
  std::vector<float> votes(admitted.size());
  if (!hasLevel(level))
    return votes;
  std::vector<std::size_t> last_voter(admitted.size(), query.codes.size());
  for (std::size_t feature = 0; feature < query.codes.size(); ++feature) {
    const std::vector<CodeTable::Hit> hits =
        nearestEntries(query, feature, first_lists_.at(level), admitted);
    for (const auto [distance, model] : hits) {
      if (std::exchange(last_voter[model], feature) != feature)
        votes[model] += std::pow(
            1 + 0.02F - static_cast<float>(distance) / static_cast<float>(hits.back().distance + 1),
            1);
    }
  }
  return votes;
}

}  // namespace shapeseek
