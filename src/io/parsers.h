#pragma once

#include <shapeseek/io/shape_file.h>
#include <shapeseek/io/table.h>

#include <string_view>

/** \brief The parts of the io library that users do not see. Each parser takes a file's bytes, and
 * throws InputError. */
namespace shapeseek::io {

Shape parsePly(std::string_view bytes, const ReadOptions& options);
Shape parsePcd(std::string_view bytes, const ReadOptions& options);
Shape parseOff(std::string_view bytes, const ReadOptions& options);
Shape parseObj(std::string_view bytes, const ReadOptions& options);
Shape parseStl(std::string_view bytes, const ReadOptions& options);

/** \brief A point on each row: XYZ, PTS, CSV and the like. */
Shape parsePointList(std::string_view bytes, const ReadOptions& options);

/** \brief readTable(), on a file's bytes. */
Table parseTable(std::string_view bytes, const Table::Names& key);

/** \brief A model's class, as a label file spells both. */
struct LabelRow {
  std::string model;
  std::string label;
  std::size_t line;
};

/** \brief A classification of the Princeton Shape Benchmark. */
std::vector<LabelRow> parseCla(std::string_view bytes);

/** \brief Whether parsePointList() would find where the coordinates begin. */
bool beginsAsPointList(std::string_view bytes);

inline constexpr std::string_view kCutShort =
    "the data ends before the header's count is reached: the file is cut short";
inline constexpr std::string_view kSurplusData =
    "there is more data than the header counts: the count is wrong";

}  // namespace shapeseek::io
