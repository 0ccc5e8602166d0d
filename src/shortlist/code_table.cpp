#include <shapeseek/shortlist/code_table.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shortlist/code_table.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kBlock = CodeTable::kBlock;
constexpr hn::CappedTag<std::uint64_t, kBlock> kWords;
using Words = hn::Vec<decltype(kWords)>;

// In each lane, the sum of the absolute differences of its eight bytes.
HWY_INLINE Words byteDistances(Words a, Words b) {
#if HWY_TARGET == HWY_SCALAR  // Its one lane cannot be split into bytes.
  std::uint64_t sum = 0;
  for (unsigned bit = 0; bit < 64; bit += 8)
    sum += std::abs(std::uint8_t(a.raw >> bit) - std::uint8_t(b.raw >> bit));
  return hn::Set(kWords, sum);
#else
  const hn::Repartition<std::uint8_t, decltype(kWords)> bytes;
  const auto one = hn::BitCast(bytes, a);
  const auto other = hn::BitCast(bytes, b);
  return hn::SumsOf8(hn::Max(one, other) - hn::Min(one, other));
#endif
}

// One code, each eight bytes of it in every lane of a vector.
struct CodeProbe {
  Words words[std::tuple_size_v<Code> / 8];

  HWY_INLINE explicit CodeProbe(const Code& code) {
    for (std::size_t i = 0; i < std::size(words); ++i) {
      std::uint64_t word = 0;
      std::memcpy(&word, &code[8 * i], 8);
      words[i] = hn::Set(kWords, word);
    }
  }

  // The distances to a vector of codes, starting with code i.
  HWY_INLINE Words distances(const std::uint64_t* table, std::size_t count, std::size_t i) const {
    const std::uint64_t* first = table + i / kBlock * count * kBlock + i % kBlock;
    Words sum = hn::Zero(kWords);
    for (std::size_t word = 0; word < count; ++word)
      sum += byteDistances(words[word], hn::LoadU(kWords, first + word * kBlock));
    return sum;
  }
};

// Finds the least of distance * 2^32 + index. With one high bit set these are ordinary doubles of
// the same order, whose minimum is one instruction on every processor.
void nearestCodes(const std::uint64_t* table, std::size_t size, const std::vector<Code>& queries,
                  CodeTable::Hit* hits) {
  constexpr std::size_t kCount = std::tuple_size_v<Code> / 8;
  constexpr std::uint64_t kExponent = std::uint64_t{1} << 61U;
  const hn::Rebind<double, std::remove_const_t<decltype(kWords)>> doubles;
  for (const Code& query : queries) {
    const CodeProbe probe(query);
    auto least = hn::BitCast(doubles, hn::Set(kWords, 2 * kExponent));
    Words indices = hn::Iota(kWords, kExponent);
    for (std::size_t i = 0; i < size; i += hn::Lanes(kWords)) {
      const Words keys = hn::Or(hn::ShiftLeft<32>(probe.distances(table, kCount, i)), indices);
      least = hn::Min(least, hn::BitCast(doubles, keys));
      indices += hn::Set(kWords, hn::Lanes(kWords));
    }
    const std::uint64_t key =
        hn::GetLane(hn::BitCast(kWords, hn::MinOfLanes(doubles, least))) - kExponent;
    *hits++ = {static_cast<std::uint32_t>(key >> 32U), static_cast<std::uint32_t>(key)};
  }
}

void codesWithin(const std::uint64_t* table, std::size_t count, const Code& query,
                 std::size_t begin, std::size_t end, std::uint32_t limit,
                 std::vector<CodeTable::Hit>& hits) {
  const CodeProbe probe(query);
  for (std::size_t i = begin / kBlock * kBlock; i < end; i += hn::Lanes(kWords)) {
    const Words distances = probe.distances(table, count, i);
    const auto near = distances < hn::Set(kWords, limit);
    if (hn::AllFalse(kWords, near))
      continue;
    std::uint64_t values[kBlock];
    std::uint8_t lanes[8];
    hn::StoreU(distances, kWords, values);
    hn::StoreMaskBits(kWords, near, lanes);
    for (std::uint32_t bits = lanes[0]; bits != 0; bits &= bits - 1) {
      const std::size_t lane = hwy::Num0BitsBelowLS1Bit_Nonzero32(bits);
      if (i + lane >= begin && i + lane < end)
        hits.push_back(
            {static_cast<std::uint32_t>(values[lane]), static_cast<std::uint32_t>(i + lane)});
    }
  }
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(nearestCodes);
HWY_EXPORT(codesWithin);

std::pair<std::string, std::string> halvesOf(const std::vector<Code>& codes) {
  std::string heads;
  std::string tails;
  for (const Code& code : codes) {
    heads.append(code.begin(), code.begin() + code.size() / 2);
    tails.append(code.begin() + code.size() / 2, code.end());
  }
  return {heads, tails};
}

CodeTable::CodeTable(std::size_t size, std::size_t bytes)
    : size_(size), words_(bytes / 8), values_(hwy::RoundUpTo(size, kBlock) * words_) {}

CodeTable::CodeTable(std::string_view heads, std::string_view tails)
    : CodeTable((heads.size() + tails.size()) / sizeof(Code), sizeof(Code)) {
  constexpr std::size_t kWords = sizeof(Code) / 8;
  // The last block is filled with the last code, which wins no tie against itself.
  for (std::size_t i = 0; i < hwy::RoundUpTo(size_, kBlock); ++i) {
    const std::size_t start = std::min(i, size_ - 1) * sizeof(Code) / 2;
    std::uint64_t* place = &values_[i / kBlock * kWords * kBlock + i % kBlock];
    for (std::size_t word = 0; word < kWords / 2; ++word) {
      std::memcpy(place + word * kBlock, &heads[start + 8 * word], 8);
      std::memcpy(place + (kWords / 2 + word) * kBlock, &tails[start + 8 * word], 8);
    }
  }
}

std::vector<CodeTable::Hit> CodeTable::nearest(const std::vector<Code>& queries) const {
  std::vector<Hit> hits(queries.size());
  HWY_DYNAMIC_DISPATCH(nearestCodes)(values_.data(), size_, queries, hits.data());
  return hits;
}

void CodeTable::within(const Code& query, std::size_t begin, std::size_t end, std::uint32_t limit,
                       std::vector<Hit>& hits) const {
  HWY_DYNAMIC_DISPATCH(codesWithin)(values_.data(), words_, query, begin, end, limit, hits);
}

}  // namespace shapeseek
#endif
