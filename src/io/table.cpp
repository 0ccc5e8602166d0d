#include <shapeseek/io/table.h>

#include "io/parsers.h"
#include "io/text.h"
#include "io/tokenizer.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>

#include "common/joined.h"

namespace shapeseek {
namespace {

// The separator and the header are chosen from so many rows.
constexpr std::size_t kTablePreviewRows = 100;

bool isSameColumnName(std::string_view a, std::string_view b) {
  const auto plain = [](std::string_view name) {
    std::string text =
        io::lowerCase(name.substr(std::min(name.size(), name.find_first_not_of("# "))));
    std::replace_if(text.begin(), text.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
    return text;
  };
  return plain(a) == plain(b);
}

bool looksLikeFormula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("' \t\r\n");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(cell[first]) != std::string_view::npos &&
         !io::parseNumber(cell.substr(first));
}

// The rows that are not blank, each without the empty cells at its end.
std::vector<Table::Row> splitTable(std::string_view bytes, char separator, bool is_preview) {
  io::Tokenizer text(bytes);
  std::vector<Table::Row> rows;
  std::vector<std::string_view> cells;
  for (std::size_t line = 1; text.nextRow(separator, cells); line = text.line() + 1) {
    if (is_preview && rows.size() == kTablePreviewRows)
      break;
    if (!is_preview && text.hasOpenQuote())
      text.fail("a quote is opened but not closed");
    while (!cells.empty() && (cells.back().empty() || cells.back() == "\x1A"))
      cells.pop_back();
    for (std::string_view& cell : cells)
      cell.remove_prefix(cell.substr(0, 1) == "'" && looksLikeFormula(cell) ? 1 : 0);
    if (!cells.empty())
      rows.push_back({{cells.begin(), cells.end()}, line});
  }
  return rows;
}

struct TableLayout {
  char separator = ',';
  std::size_t header = 0;  // Among the rows that are not blank.
  std::size_t fit = 0;     // The higher, the likelier.
};

TableLayout tableLayoutWith(char separator, std::string_view bytes, const Table::Names& key) {
  const std::vector<Table::Row> rows = splitTable(bytes, separator, true);
  std::map<std::size_t, std::size_t> widths;
  std::size_t usual = 1;
  for (const Table::Row& row : rows) {
    if (const std::size_t width = row.cells.size(); width > 1 && ++widths[width] >= widths[usual])
      usual = width;
  }
  const auto has_key = [&](const Table::Row& row) {
    return std::find_first_of(row.cells.begin(), row.cells.end(), key.begin(), key.end(),
                              isSameColumnName) != row.cells.end();
  };
  const auto is_wide = [&](const Table::Row& row) { return row.cells.size() >= usual; };
  // A title such as "Model,3" has the key too, but is not as wide as the table.
  auto header = std::find_if(rows.begin(), rows.end(),
                             [&](const auto& row) { return has_key(row) && is_wide(row); });
  if (header == rows.end())
    header = std::find_if(rows.begin(), rows.end(), has_key);
  const bool is_keyed = header != rows.end();
  if (!is_keyed)
    header = std::find_if(rows.begin(), rows.end(), is_wide);
  // A header with the key and more columns beats one with the key alone, which beats even rows.
  const std::size_t clues = is_keyed ? std::min<std::size_t>(header->cells.size(), 2) : 0;
  return {separator, static_cast<std::size_t>(header - rows.begin()),
          clues * (kTablePreviewRows + 1) + widths[usual]};
}

}  // namespace

Table io::parseTable(std::string_view bytes, const Table::Names& key) {
  requireUtf8(Tokenizer(bytes).rest());
  TableLayout best = tableLayoutWith('\t', bytes, key);
  for (const char separator : {';', ',', '|'}) {
    if (const TableLayout layout = tableLayoutWith(separator, bytes, key); layout.fit > best.fit)
      best = layout;
  }
  std::vector<Table::Row> rows = splitTable(bytes, best.separator, false);
  if (rows.empty())
    throw InputError("the table is empty");
  Table table;
  table.columns = std::move(rows[best.header].cells);
  for (std::size_t i = best.header + 1; i < rows.size(); ++i) {
    if (rows[i].cells == table.columns)
      continue;  // Two files were joined.
    if (rows[i].cells.size() > table.columns.size()) {
      throw InputError(std::format(
          "line {}: there are {} cells under a header of {}; put quotes around a cell that holds "
          "the separator",
          rows[i].line, rows[i].cells.size(), table.columns.size()));
    }
    rows[i].cells.resize(table.columns.size());
    table.rows.push_back(std::move(rows[i]));
  }
  return table;
}

Table readTable(const std::filesystem::path& path, const Table::Names& key) {
  Table table = io::parseFile(path, [&](auto bytes) { return io::parseTable(bytes, key); });
  table.path = path;
  return table;
}

std::optional<std::size_t> Table::findColumn(const Names& names) const {
  for (const std::string& name : names) {
    const auto is_named = [&](const std::string& cell) { return isSameColumnName(cell, name); };
    const auto found = std::find_if(columns.begin(), columns.end(), is_named);
    if (found == columns.end())
      continue;
    if (std::any_of(found + 1, columns.end(), is_named))
      throw InputError(std::format("{}: two columns are named \"{}\"", path.string(), name));
    return found - columns.begin();
  }
  return std::nullopt;
}

std::size_t Table::column(const Names& names) const {
  if (const std::optional<std::size_t> found = findColumn(names))
    return *found;
  std::vector<std::string> shown(columns.size());
  std::transform(columns.begin(), columns.end(), shown.begin(), io::excerpt);
  throw InputError(std::format("{}: the header needs a column named \"{}\", but has {}",
                               path.string(), joined(names, "\" or \""), joined(shown, ", ")));
}

std::vector<double> Table::numbers(const Row& row, std::size_t column) const {
  std::vector<double> values;
  io::Tokenizer text(row.cells.at(column));
  for (std::vector<std::string_view> words; text.nextRow(' ', words);) {
    for (const std::string_view word : words) {
      const std::optional<double> value = io::parseNumber(word);
      if (!value || !std::isfinite(*value)) {
        throw InputError(std::format("{}: line {}: expected a number in column {}, found {}",
                                     path.string(), row.line, io::excerpt(columns[column]),
                                     io::excerpt(word)));
      }
      values.push_back(*value);
    }
  }
  return values;
}

std::string csvRow(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    // Semicolons and tabs too, at which a spreadsheet of another locale would start a new cell.
    const char* quote = cell.find_first_of(",;\t|\"\r\n") == std::string::npos ? "" : "\"";
    line.append(&cell == cells.data() ? "" : ",").append(quote);
    if (looksLikeFormula(cell))
      line += '\'';
    for (const char c : cell)
      line.append(c == '"' ? 2 : 1, c);
    line += quote;
  }
  return line + '\n';
}

}  // namespace shapeseek
