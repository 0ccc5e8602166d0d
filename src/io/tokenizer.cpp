#include "io/tokenizer.h"

#include "io/text.h"

#include <algorithm>
#include <charconv>
#include <format>

namespace shapeseek::io {
namespace {

bool endsLine(char c) { return c == '\n' || c == '\r'; }

// Control characters count as space, since some writers end a file with NUL or Ctrl-Z.
bool endsWord(char c) { return static_cast<unsigned char>(c) <= ' '; }

bool endsCell(char c, char separator) {
  return c == separator || endsLine(c) || (separator == ' ' && c == '\t');
}

}  // namespace

Tokenizer::Tokenizer(std::string_view bytes) {
  const std::string_view text = withoutByteOrderMark(bytes, converted_);
  at_ = text.data();
  end_ = at_ + text.size();
}

void Tokenizer::skipLine() {
  if (line_++ == 0)
    return;
  at_ = std::find_if(at_, end_, endsLine);
  if (at_ != end_)
    at_ += std::string_view(at_, end_).starts_with("\r\n") ? 2 : 1;
}

bool Tokenizer::nextLine() {
  while (at_ != end_) {
    skipLine();
    if (!atLineEnd())
      return true;
  }
  return false;
}

bool Tokenizer::atLineEnd() {
  while (at_ != end_ && !endsLine(*at_)) {
    if (endsWord(*at_))
      ++at_;
    else if (*at_ == '\\' && at_ + 1 != end_ && endsLine(at_[1]))
      skipLine();
    else
      return *at_ == '#';
  }
  return true;
}

std::string_view Tokenizer::word() {
  if (atLineEnd())
    return {};
  const char* start = at_;
  at_ = std::find_if(at_, end_, endsWord);
  return {start, static_cast<std::size_t>(at_ - start)};
}

std::string Tokenizer::words() {
  std::string all(word());
  while (!atLineEnd())
    all.append(" ").append(word());
  return all;
}

double Tokenizer::number() {
  if (!atLineEnd()) {  // The usual case, in one pass over the digits.
    double value = 0;
    const auto [stop, status] = std::from_chars(at_, end_, value);
    if (status == std::errc() && (stop == end_ || endsWord(*stop))) {
      at_ = stop;
      return value;
    }
  }
  const std::string_view text = word();
  const std::optional<double> value = parseNumber(text);
  if (!value)
    failToFind("a number", text);
  return *value;
}

std::uint64_t Tokenizer::count() {
  const std::string_view text = word();
  std::uint64_t value = 0;
  const auto [stop, status] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (status != std::errc() || stop != text.data() + text.size())
    failToFind("a whole number", text);
  return value;
}

bool Tokenizer::takeQuotedCell(char separator, std::vector<std::string_view>& cells) {
  const char* close = std::find(at_ + 1, end_, '"');
  while (end_ - close > 1 && close[1] == '"')
    close = std::find(close + 2, end_, '"');
  if (close == end_) {
    open_quote_ = true;
    return false;
  }
  const char* after =
      std::find_if(close + 1, end_, [&](char c) { return c != ' ' || endsCell(c, separator); });
  if (after != end_ && !endsCell(*after, separator)) {
    open_quote_ |= std::any_of(at_, close, endsLine);
    return false;
  }
  // The cells are views into unquoted_, which therefore must never move.
  if (unquoted_.empty())
    unquoted_.reserve(end_ - at_);
  const std::size_t start = unquoted_.size();
  for (const char* c = at_ + 1; c != close; c += *c == '"' ? 2 : 1) {
    if (*c == '\r' && c[1] == '\n')
      continue;
    unquoted_ += *c == '\r' ? '\n' : *c;
    line_ += endsLine(*c) ? 1 : 0;
  }
  cells.push_back(trimmed(std::string_view(unquoted_).substr(start)));
  at_ = after;
  return true;
}

bool Tokenizer::nextRow(char separator, std::vector<std::string_view>& cells) {
  cells.clear();
  unquoted_.clear();
  open_quote_ = false;
  skipLine();
  if (at_ == end_)
    return false;
  if (rest().substr(0, 3) == "```")
    return true;  // The fence around a table that was pasted from Markdown is a blank row.
  for (;; ++at_) {
    while (at_ != end_ && (*at_ == ' ' || (*at_ == '\t' && separator != '\t')))
      ++at_;
    if (separator == ' ' && (at_ == end_ || endsLine(*at_)))
      return true;
    if (at_ == end_ || *at_ != '"' || !takeQuotedCell(separator, cells)) {
      const char* start = at_;
      at_ = std::find_if(at_, end_, [&](char c) { return endsCell(c, separator); });
      cells.push_back(trimmed({start, static_cast<std::size_t>(at_ - start)}));
    }
    if (at_ == end_ || endsLine(*at_))
      return true;
  }
}

std::string_view Tokenizer::bytesAfterLine() {
  skipLine();
  return rest();
}

void Tokenizer::fail(std::string_view cause) const {
  throw InputError(std::format("line {}: {}", line_, cause));
}

void Tokenizer::failToFind(std::string_view expected, std::string_view found) const {
  if (!found.empty())
    fail(std::format("expected {}, found {}", expected, excerpt(found)));
  fail(std::format("expected {}, but {}", expected,
                   at_ == end_ ? "the file is cut short" : "the line ends"));
}

}  // namespace shapeseek::io
