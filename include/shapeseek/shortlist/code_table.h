#pragma once

#include <shapeseek/encoding/pair_metric.h>

#include <string_view>

namespace shapeseek {

/** \brief The first halves of the codes, one after the other, and their second halves. */
std::pair<std::string, std::string> halvesOf(const std::vector<Code>& codes);

/** \brief Codes, laid out for comparing one query with many of them in vector code. */
class CodeTable {
 public:
  /** \brief A code that is near a query. */
  struct Hit {
    std::uint32_t distance;  ///< The sum of the absolute differences of the kept bytes.
    std::uint32_t index;     ///< Into the table.
  };

  CodeTable() = default;

  /** \brief Room for the first `bytes` bytes, a multiple of 8, of `size` codes. */
  CodeTable(std::size_t size, std::size_t bytes);

  /** \brief Whole codes, from what halvesOf() gives. */
  CodeTable(std::string_view heads, std::string_view tails);

  /** \brief How many codes there are. */
  std::size_t size() const { return size_; }

  /** \brief Stores code i, given as many bytes as the table keeps. */
  void set(std::size_t i, const void* code) {
    for (std::size_t word = 0; word < words_; ++word)
      std::memcpy(&values_[(i / kBlock * words_ + word) * kBlock + i % kBlock],
                  static_cast<const char*>(code) + 8 * word, 8);
  }

  /** \brief For each query, the nearest code of a table that is not empty; the first of equals. */
  std::vector<Hit> nearest(const std::vector<Code>& queries) const;

  /** \brief Appends the codes of [begin, end) that are nearer to the query than `limit`. */
  void within(const Code& query, std::size_t begin, std::size_t end, std::uint32_t limit,
              std::vector<Hit>& hits) const;

  /** \brief A block holds the first eight bytes of this many codes, then their next eight. */
  static constexpr std::size_t kBlock = 8;

 private:
  std::size_t size_ = 0;
  std::size_t words_ = 0;
  std::vector<std::uint64_t> values_;
};

}  // namespace shapeseek
