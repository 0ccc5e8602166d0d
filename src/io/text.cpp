#include "io/text.h"

#include <iconv.h>

#include <algorithm>
#include <charconv>
#include <limits>

namespace shapeseek::io {
namespace {

char lowerLetter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool startsWith(std::string_view text, std::string_view start) {
  return sameWord(text.substr(0, start.size()), start);
}

std::string toUtf8(std::string_view text, const char* encoding) {
  std::string converted(text.size() * 3 / 2, '\0');
  char* in = const_cast<char*>(text.data());  // NOLINT(*-const-cast): iconv only reads it.
  char* out = converted.data();
  std::size_t in_left = text.size();
  std::size_t out_left = converted.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
  }
  converted.resize(converted.size() - out_left);
  if (in_left != 0) {
    const auto line = 1 + std::count(converted.begin(), converted.end(), '\n');
    throw InputError("line " + std::to_string(line) + " is not " + encoding +
                     " text; save the file as UTF-8");
  }
  return converted;
}

}  // namespace

bool sameWord(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lowerLetter(x) == lowerLetter(y); });
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(), lowerLetter);
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  while (!text.empty()) {
    if (text.front() == ' ' || text.front() == '\t')
      text.remove_prefix(1);
    else if (text.back() == ' ' || text.back() == '\t')
      text.remove_suffix(1);
    else if (text.substr(0, 2) == kNoBreakSpace)
      text.remove_prefix(2);
    else if (text.size() > 2 && text.substr(text.size() - 2) == kNoBreakSpace)
      text.remove_suffix(2);
    else
      break;
  }
  return text;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::string shown(text.substr(0, kLongest));
  std::replace_if(shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return '"' + shown + (text.size() > kLongest ? "...\"" : "\"");
}

std::optional<double> parseNumber(std::string_view word) {
  if (word.size() > 1 && word[0] == '+' && word[1] != '-')
    word.remove_prefix(1);
  double value = 0;
  const char* end = word.data() + word.size();
  const auto [stop, status] = std::from_chars(word.data(), end, value);
  if (stop == end)
    return status == std::errc() ? std::optional(value) : std::nullopt;
  if (constexpr std::string_view kMinusSign = "\xE2\x88\x92"; startsWith(word, kMinusSign))
    return parseNumber('-' +
                       std::string(word.substr(kMinusSign.size())));  // As Nordic sheets have.
  const std::string_view rest(stop, end - stop);
  if (stop != word.data() && (startsWith(rest, "#IN") || startsWith(rest, "#QNAN")))
    return std::numeric_limits<double>::quiet_NaN();  // As Microsoft's C library once printed it.
  const std::size_t comma = word.find(',');
  if (comma == std::string_view::npos || comma == 0 || comma + 1 == word.size() ||
      word.find('.') != std::string_view::npos)
    return std::nullopt;
  std::string with_point(word);
  with_point[comma] = '.';
  return parseNumber(with_point);
}

std::string_view withoutByteOrderMark(std::string_view bytes, std::string& storage) {
  if (startsWith(bytes, "\xFF\xFE") || startsWith(bytes, "\xFE\xFF"))
    return storage = toUtf8(bytes, "UTF-16");
  return bytes.substr(startsWith(bytes, "\xEF\xBB\xBF") ? 3 : 0);
}

void requireUtf8(std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    throw InputError("this is not UTF-8 text; save it as CSV in UTF-8");
  toUtf8(text, "UTF-8");
}

void refuseStandIns(std::string_view bytes, Packing packing) {
  bytes.remove_prefix(std::min(bytes.size(), bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF")));
  if (bytes.empty())
    throw InputError("the file is empty");
  if (startsWith(bytes, "version https://git-lfs"))
    throw InputError("this is a Git LFS pointer, not the data; run \"git lfs pull\"");
  if (startsWith(bytes, "<!doctype html") || startsWith(bytes, "<html"))
    throw InputError("this is a web page; download the raw file instead");
  if (packing == Packing::kPlain &&
      (startsWith(bytes, "PK\x03\x04") || startsWith(bytes, "\x1F\x8B\x08")))
    throw InputError("this is a compressed archive or a workbook; unpack it, or export its data");
}

}  // namespace shapeseek::io
