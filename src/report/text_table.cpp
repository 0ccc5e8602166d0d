#include <shapeseek/report/text_table.h>

#include <algorithm>
#include <format>

namespace shapeseek {
namespace {

// In characters, since each has one byte in UTF-8 that is no continuation.
std::size_t textWidth(const std::string& text) {
  return std::count_if(text.begin(), text.end(),
                       [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; });
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (const char letter : text) {
    if (const auto byte = static_cast<unsigned char>(letter); byte < ' ' || byte == 0x7f)
      shown += std::format("\\x{:02x}", byte);
    else
      shown += letter;
  }
  return shown;
}

void TextTable::addRow(std::vector<std::string> cells) {
  std::transform(cells.begin(), cells.end(), cells.begin(), printable);
  rows_.push_back(std::move(cells));
}

std::string TextTable::text(std::string_view indent) const {
  if (rows_.size() == 1)
    return {};
  std::vector<std::string> lines(rows_.size(), std::string(indent));
  for (std::size_t column = 0; column < rows_[0].size(); ++column) {
    std::size_t width = 0;
    bool is_numeric = true;
    for (std::size_t row = 1; row < rows_.size(); ++row) {
      const std::string& cell = rows_[row].at(column);
      width = std::max(width, textWidth(cell));
      is_numeric = is_numeric && cell.find_first_not_of("0123456789+-.e%") == std::string::npos;
    }
    if (width == 0)
      continue;
    width = std::max(width, textWidth(rows_[0][column]));
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const std::string& cell = rows_[row][column];
      const std::string padding(width - textWidth(cell), ' ');
      lines[row].append(is_numeric ? padding + cell : cell + padding) += "  ";
    }
  }
  std::string text;
  for (const std::string& line : lines)
    text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  return text;
}

}  // namespace shapeseek
