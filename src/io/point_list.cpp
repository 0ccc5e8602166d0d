#include "io/parsers.h"
#include "io/shape_builder.h"
#include "io/text.h"
#include "io/tokenizer.h"

#include <algorithm>
#include <format>

namespace shapeseek::io {
namespace {

using RowCells = std::vector<std::string_view>;
using ThreeColumns = std::array<std::size_t, 3>;

// Titles and headers are looked for in so much of a file's beginning.
constexpr std::size_t kPointListPreview = 1U << 16U;

// Of a point with its normal, colour and further fields, if no header says what they are.
constexpr std::size_t kWidestPointRow = 23;

struct PointListLayout {
  char separator = ' ';
  std::size_t first_line = 0;  // Of the coordinates.
  std::size_t width = 0;       // Up to the last cell that is read.
  ThreeColumns point{0, 1, 2};
  std::optional<ThreeColumns> normal;
  bool has_names = false;
};

// Such as #REF!, #NAME? or #N/A, which is a lost coordinate and no comment.
bool isSpreadsheetError(std::string_view cell) {
  return cell == "#N/A" ||
         (cell.size() > 2 && (cell.back() == '!' || cell.back() == '?') &&
          cell.find_first_of(" abcdefghijklmnopqrstuvwxyz") == std::string_view::npos);
}

// Drops the empty cells at the end, and all of a comment. True if nothing is left.
bool tidyRow(RowCells& cells) {
  while (!cells.empty() && (cells.back().empty() || cells.back() == "\x1A"))
    cells.pop_back();
  if (!cells.empty() && (cells[0].substr(0, 1) == "#" || cells[0].substr(0, 2) == "//") &&
      !(cells.size() >= 3 && isSpreadsheetError(cells[0])))
    cells.clear();
  return cells.empty();
}

std::size_t countNumbers(const RowCells& cells) {
  return std::count_if(cells.begin(), cells.end(), [](auto c) { return parseNumber(c); });
}

// "//X", "X (m)" and "x[mm]" all become "x". A word that is only a unit or a mark becomes "".
std::string plainColumnName(std::string_view cell) {
  cell.remove_prefix(std::min(cell.size(), cell.find_first_not_of("#/% ")));
  std::string name = lowerCase(trimmed(cell.substr(0, cell.find_first_of("(["))));
  std::replace(name.begin(), name.end(), ' ', '_');
  return name;
}

std::optional<ThreeColumns> findColumns(const std::vector<std::string>& names,
                                        std::initializer_list<std::array<const char*, 3>> choices) {
  for (const auto& choice : choices) {
    ThreeColumns columns{};
    for (std::size_t k = 0; k < 3; ++k)
      columns[k] = std::find(names.begin(), names.end(), choice[k]) - names.begin();
    if (*std::max_element(columns.begin(), columns.end()) < names.size())
      return columns;
  }
  return std::nullopt;
}

std::optional<ThreeColumns> findPointColumns(const std::vector<std::string>& names) {
  return findColumns(names, {{"x", "y", "z"},
                             {"x_m", "y_m", "z_m"},
                             {"x_mm", "y_mm", "z_mm"},
                             {"points:0", "points:1", "points:2"},
                             {"easting", "northing", "elevation"},
                             {"easting", "northing", "height"}});
}

// The first row of coordinates, if cells are parted by `separator`. It is the row under a header
// with x, y and z, or else the first that begins with three numbers.
std::optional<PointListLayout> layoutWith(char separator, std::string_view preview) {
  Tokenizer text(preview);
  std::vector<std::string> names;
  for (RowCells cells; text.nextRow(separator, cells);) {
    if (countNumbers(cells) == 0) {
      std::vector<std::string> words;
      for (const std::string_view cell : cells) {
        if (std::string name = plainColumnName(cell); !name.empty() || separator != ' ')
          words.push_back(std::move(name));
      }
      if (findPointColumns(words) || (!findPointColumns(names) && !tidyRow(cells)))
        names = std::move(words);
      continue;
    }
    if (tidyRow(cells))
      continue;
    PointListLayout layout{separator, text.line(), cells.size(), {0, 1, 2}, std::nullopt, false};
    if (const auto point = findPointColumns(names); point && cells.size() >= 3) {
      layout.point = *point;
      layout.normal =
          findColumns(names, {{"nx", "ny", "nz"}, {"normal_x", "normal_y", "normal_z"}});
      layout.has_names = true;
      return layout;
    }
    if (cells.size() >= 3 && countNumbers({cells[0], cells[1], cells[2]}) == 3)
      return layout;
  }
  return std::nullopt;
}

std::optional<PointListLayout> findLayout(std::string_view text) {
  std::optional<PointListLayout> best;
  // A comma comes last, since beside another separator it is a decimal comma.
  for (const char separator : {';', '\t', ' ', '|', ','}) {
    const auto layout = layoutWith(separator, text.substr(0, kPointListPreview));
    const auto rank = [](const PointListLayout& l) {
      return std::pair(!l.has_names, l.first_line);
    };
    if (layout && (!best || rank(*layout) < rank(*best)))
      best = layout;
  }
  return best;
}

class PointListReader {
 public:
  PointListReader(std::string_view bytes, const ReadOptions& options)
      : text_(bytes), builder_(options) {}

  Shape read() {
    const std::optional<PointListLayout> found = findLayout(text_.rest());
    if (!found)
      throw InputError("found no columns named x, y and z, and no rows that begin with 3 numbers");
    layout_ = *found;
    if (!layout_.has_names && layout_.width > kWidestPointRow) {
      throw InputError(std::format(
          "its rows have {} numbers, as a matrix of depths has; save that as NPY, TIFF or PNG, or "
          "add a header that names the columns x, y and z",
          layout_.width));
    }
    while (text_.nextRow(layout_.separator, cells_)) {
      if (!tidyRow(cells_) && !takeCount())
        takeRow();
    }
    if (promised_ && *promised_ != static_cast<double>(builder_.pointCount())) {
      throw InputError(
          std::format("it promises {} points but has {}: it is cut short, or the "
                      "count is wrong",
                      *promised_, builder_.pointCount()));
    }
    if (counts_rows_ && builder_.pointCount() > 3) {
      throw InputError(
          "the first column looks like a row number; add a header that names the "
          "columns x, y and z");
    }
    return builder_.finish();
  }

 private:
  // PTS files put the number of points above each block.
  bool takeCount() {
    if (cells_.size() != 1 || cells_[0].find_first_not_of("0123456789") != std::string_view::npos ||
        (!promised_ && builder_.pointCount() > 0))
      return false;
    promised_ = promised_.value_or(0) + parseNumber(cells_[0]).value_or(0);
    return true;
  }

  void takeRow() {
    if (text_.line() < layout_.first_line) {
      if (countNumbers(cells_) == cells_.size())
        text_.fail("this row has fewer than three coordinates");
      return;
    }
    if (!layout_.has_names && cells_.size() != layout_.width) {
      text_.fail(std::format("this row has {} values, but the first has {}: it is damaged or cut",
                             cells_.size(), layout_.width));
    }
    const Eigen::Vector3d point = vector(layout_.point);
    if (builder_.pointCount() == 0)
      first_x_ = point.x();
    counts_rows_ = (counts_rows_ || builder_.pointCount() == 0) && !layout_.has_names &&
                   layout_.width > 3 &&
                   point.x() == first_x_ + static_cast<double>(builder_.pointCount());
    builder_.addPoint(point);
    if (layout_.normal) {
      builder_.addNormal(vector(*layout_.normal));
    } else if (!layout_.has_names && layout_.width == 6 && has_unit_normals_) {
      // Without names, only their length tells normals from colours.
      Eigen::Vector3d normal;
      for (int k = 0; k < 3; ++k)
        normal[k] = parseNumber(cells_[3 + k]).value_or(0);
      has_unit_normals_ = !(std::abs(normal.norm() - 1) > 0.01);
      if (has_unit_normals_)
        builder_.addNormal(normal);
    }
  }

  Eigen::Vector3d vector(const ThreeColumns& columns) {
    const auto cell = [&](std::size_t i) { return i < cells_.size() ? cells_[i] : ""; };
    if (std::all_of(columns.begin(), columns.end(), [&](auto i) { return cell(i).empty(); }))
      return Eigen::Vector3d::Constant(std::numeric_limits<double>::quiet_NaN());
    return {number(cell(columns[0])), number(cell(columns[1])), number(cell(columns[2]))};
  }

  double number(std::string_view cell) {
    const std::optional<double> value = parseNumber(cell);
    if (!value) {
      text_.fail(cell.empty() ? "a coordinate is missing: the row is damaged or cut"
                              : "expected a number, found " + excerpt(cell));
    }
    for (const char c : cell) {
      has_points_ |= c == '.';
      has_commas_ |= c == ',';
    }
    if (has_points_ && has_commas_) {
      text_.fail("numbers have both points and commas, as in " + excerpt(cell) +
                 "; save them with one decimal mark and no thousands separator");
    }
    return *value;
  }

  Tokenizer text_;
  ShapeBuilder builder_;
  PointListLayout layout_;
  RowCells cells_;
  std::optional<double> promised_;
  double first_x_ = 0;
  bool counts_rows_ = false;
  bool has_unit_normals_ = true;
  bool has_points_ = false;
  bool has_commas_ = false;
};

}  // namespace

Shape parsePointList(std::string_view bytes, const ReadOptions& options) {
  return PointListReader(bytes, options).read();
}

bool beginsAsPointList(std::string_view bytes) {
  return findLayout(Tokenizer(bytes).rest()).has_value();
}

}  // namespace shapeseek::io
