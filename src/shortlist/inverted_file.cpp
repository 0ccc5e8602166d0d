#include <shapeseek/shortlist/inverted_file.h>

#include <algorithm>
#include <numeric>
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

}  // namespace

Records InvertedFile::pack(const std::vector<WordList>& lists, const std::string& prefix) {
  ByteWriter words;
  Bytes heads;
  Bytes tails;
  words.write(static_cast<std::uint32_t>(lists.size()));
  for (const WordList& list : lists) {
    words.write(static_cast<std::int32_t>(list.level));
    words.write(Words(list.words.begin(), list.words.end()));
    for (const Code& code : list.codes) {
      heads.append(code.begin(), code.begin() + kHalf);
      tails.append(code.begin() + kHalf, code.end());
    }
  }
  return {{prefix + kWords, words.take()}, {prefix + kHeads, heads}, {prefix + kTails, tails}};
}

std::vector<WordList> InvertedFile::unpack(const Collection& models, std::size_t model,
                                           const std::string& prefix) {
  const Bytes head_record = models.record(model, prefix + kHeads);
  const Bytes tail_record = models.record(model, prefix + kTails);
  ByteReader heads(head_record);
  ByteReader tails(tail_record);
  std::vector<WordList> lists;
  forEachList(models.record(model, prefix + kWords), [&](int level, const Words& words) {
    const char* head = heads.take(words.size(), kHalf).data();
    const char* tail = tails.take(words.size(), kHalf).data();
    std::vector<Code> codes(words.size());
    for (std::size_t i = 0; i < codes.size(); ++i) {
      std::memcpy(codes[i].data(), head + i * kHalf, kHalf);
      std::memcpy(codes[i].data() + kHalf, tail + i * kHalf, kHalf);
    }
    lists.push_back({level, {words.begin(), words.end()}, std::move(codes)});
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
  std::vector<int> levels;
  for (const auto& [level, first] : first_lists_)
    levels.push_back(level);
  return levels;
}

// Nearest first, with the model in place of the entry.
std::vector<CodeTable::Hit> InvertedFile::nearestEntries(const WordList& query, std::size_t feature,
                                                         std::size_t first_list,
                                                         const std::vector<bool>& admitted) const {
  constexpr std::size_t kNearest = 16;
  constexpr std::size_t kStretch = 256;  // After so many entries, the limit may tighten.
  // After so many, a feature's further words are skipped. It bounds the time in a large database.
  constexpr std::size_t kEnoughEntries = 6000;
  const auto is_nearer = [](const CodeTable::Hit& a, const CodeTable::Hit& b) {
    return (std::uint64_t{a.distance} << 32U | a.index) <
           (std::uint64_t{b.distance} << 32U | b.index);
  };
  std::vector<CodeTable::Hit> hits;
  hits.reserve(2 * kNearest + kStretch);
  std::uint32_t limit = ~0U;
  const auto keep_nearest = [&] {
    std::nth_element(hits.begin(), hits.begin() + kNearest - 1, hits.end(), is_nearer);
    hits.resize(kNearest);
    limit = hits.back().distance + 1;
  };

  const std::size_t probes = query.words.size() / query.codes.size();
  for (std::size_t probe = 0, compared = 0; probe < probes; ++probe) {
    if (compared > kEnoughEntries && hits.size() >= kNearest)
      break;
    const std::size_t list = first_list + query.words[feature * probes + probe];
    const std::size_t end = starts_[list + 1];
    compared += end - starts_[list];
    for (std::size_t begin = starts_[list]; begin < end;) {
      const std::size_t stop = std::min(end, begin + (limit == ~0U ? 2 * kNearest : kStretch));
      std::size_t kept = hits.size();
      codes_.within(query.codes[feature], std::exchange(begin, stop), stop, limit, hits);
      for (std::size_t i = kept; i < hits.size(); ++i) {
        hits[kept] = {hits[i].distance, models_[hits[i].index]};
        kept += admitted[hits[kept].index] ? 1 : 0;
      }
      hits.resize(kept);
      if (hits.size() >= 2 * kNearest)
        keep_nearest();
    }
  }
  if (hits.size() > kNearest)
    keep_nearest();
  std::sort(hits.begin(), hits.end(), is_nearer);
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
        votes[model] +=
            1 - static_cast<float>(distance) / static_cast<float>(hits.back().distance + 2);
    }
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
