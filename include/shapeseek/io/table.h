#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace shapeseek {

/** \brief The text of a table of labels, metadata or poses. */
struct Table {
  /** \brief Names that a column may go by, the preferred one first. */
  using Names = std::vector<std::string>;

  /** \brief A row under the header. */
  struct Row {
    std::vector<std::string> cells;  ///< One for each column, without the space around it.
    std::size_t line = 0;            ///< Where it starts in the file, from 1.
  };

  std::filesystem::path path;        ///< For messages.
  std::vector<std::string> columns;  ///< The header's cells.
  std::vector<Row> rows;             ///< Without the blank ones.

  /** \brief The column with one of these names. Letter case does not count, nor whether words are
   * parted by a space, a hyphen or an underscore.
   * \throws InputError if two columns have that name. */
  std::optional<std::size_t> findColumn(const Names& names) const;

  /** \brief Like findColumn(). \throws InputError that lists the columns, if there is none. */
  std::size_t column(const Names& names) const;

  /** \brief The finite numbers in a cell, parted by spaces, with decimal points or commas.
   * \throws InputError that names the line, if the cell holds anything else. */
  std::vector<double> numbers(const Row& row, std::size_t column) const;
};

/** \brief Reads a table as people and spreadsheets save it: with commas, semicolons, tabs or bars,
 * quotes, any line end, a byte-order mark, blank rows, or a title above the header.
 * \param path The file, in UTF-8, or in UTF-16 with a byte-order mark.
 * \param key Names that the header is likely to have one of. They tell it from a wordy title.
 * \throws InputError that names the path, the line and the cause.
 */
Table readTable(const std::filesystem::path& path, const Table::Names& key = {});

/** \brief A line of CSV, with its line end. A cell that a spreadsheet would run as a formula gets
 * an apostrophe in front, which readTable() takes away again. */
std::string csvRow(const std::vector<std::string>& cells);

}  // namespace shapeseek
