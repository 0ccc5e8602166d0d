#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shapeseek {

/** \brief Text with its control characters written out, so that it stays on its line and cannot
 * command a terminal. */
std::string printable(std::string_view text);

/** \brief Columns of text for a terminal. Those that hold only numbers are aligned to the right,
 * and those that hold nothing are left out. */
class TextTable {
 public:
  /** \brief A table with these headings. */
  explicit TextTable(std::vector<std::string> headings) { addRow(std::move(headings)); }

  /** \brief Adds a row with one cell for each heading. */
  void addRow(std::vector<std::string> cells);

  /** \brief The lines, each after `indent`. A table without rows has none. */
  std::string text(std::string_view indent = {}) const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace shapeseek
