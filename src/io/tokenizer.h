#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace shapeseek::io {

/** \brief Takes text apart line by line for every reader: into words, or into a table's cells.
 *
 * Lines end in LF, CRLF or CR. Among words, a `#` starts a comment, and a backslash at the end of a
 * line joins the next one to it. Every failure is an InputError that names the line.
 */
class Tokenizer {
 public:
  /** \brief The bytes must outlive the tokenizer. */
  explicit Tokenizer(std::string_view bytes);
  Tokenizer(const Tokenizer&) = delete;
  Tokenizer& operator=(const Tokenizer&) = delete;

  /** \brief Leaves this line for the next that has a word. False at the end of the text. */
  bool nextLine();

  /** \brief Whether this line has no more words. */
  bool atLineEnd();

  /** \brief The next word of this line; empty if there is none. */
  std::string_view word();

  /** \brief All further words of this line, with a space between each two. */
  std::string words();

  /** \brief The next word, which must be a number. */
  double number();

  /** \brief The next word, which must be a whole number that is not negative. */
  std::uint64_t count();

  /** \brief The cells of the next row, blank or not, unquoted and trimmed. A space as `separator`
   * stands for any run of spaces and tabs. They last until the next call. False at the end. */
  bool nextRow(char separator, std::vector<std::string_view>& cells);

  /** \brief Whether the last row had a quote that nothing closes. It was taken as plain text. */
  bool hasOpenQuote() const { return open_quote_; }

  /** \brief All that follows the end of this line. */
  std::string_view bytesAfterLine();

  /** \brief What has not been read yet. */
  std::string_view rest() const { return {at_, static_cast<std::size_t>(end_ - at_)}; }

  /** \brief The number of this line, from 1. */
  std::size_t line() const { return line_; }

  /** \brief Throws InputError. */
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  void skipLine();
  [[noreturn]] void failToFind(std::string_view expected, std::string_view found) const;
  bool takeQuotedCell(char separator, std::vector<std::string_view>& cells);

  std::string converted_;
  std::string unquoted_;
  const char* at_;
  const char* end_;
  std::size_t line_ = 0;
  bool open_quote_ = false;
};

}  // namespace shapeseek::io
