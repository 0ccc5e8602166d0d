// libFuzzer's entry for the parser that the variable SHAPESEEK_FUZZ names.

#include "io/parsers.h"
#include "io/grid.h"

#include <shapeseek/common/error.h>

#include <cstdlib>
#include <iostream>
#include <map>

namespace shapeseek {
namespace {

void require(bool holds) {
  if (!holds)
    std::abort();
}

template <Shape (*parse)(std::string_view, const ReadOptions&)>
void fuzzShape(std::string_view bytes) {
  const Shape shape = parse(bytes, {100'000, 100'000});
  require(shape.origin.allFinite() && !shape.points.empty());
  require(shape.normals.empty() || shape.normals.size() == shape.points.size());
  require(shape.width == 0 || shape.points.size() % shape.width == 0);
  for (const Triangle& triangle : shape.triangles)
    require(std::max({triangle[0], triangle[1], triangle[2]}) < shape.points.size());
}

void fuzzTable(std::string_view bytes) {
  const Table table = io::parseTable(bytes, {"model"});
  for (const Table::Row& row : table.rows) {
    require(row.cells.size() == table.columns.size());
    table.numbers(row, 0);
  }
}

void fuzzNpy(std::string_view bytes) {
  const io::Grid grid = io::parseNpy(bytes, 100'000);
  require(grid.values.size() == grid.width * grid.height * grid.channels);
  io::pointMapOf(grid, {});
}

void fuzzCla(std::string_view bytes) {
  for (const io::LabelRow& row : io::parseCla(bytes))
    require(!row.label.empty());
}

auto chosenParser() {
  const std::map<std::string, void (*)(std::string_view)> parsers{
      {"ply", fuzzShape<io::parsePly>},
      {"pcd", fuzzShape<io::parsePcd>},
      {"off", fuzzShape<io::parseOff>},
      {"obj", fuzzShape<io::parseObj>},
      {"stl", fuzzShape<io::parseStl>},
      {"xyz", fuzzShape<io::parsePointList>},
      {"npy", fuzzNpy},
      {"table", fuzzTable},
      {"cla", fuzzCla}};
  const char* name = std::getenv("SHAPESEEK_FUZZ");
  if (name == nullptr || parsers.count(name) == 0) {
    std::cerr << "set SHAPESEEK_FUZZ to ply, pcd, off, obj, stl, xyz, npy, table or cla\n";
    std::_Exit(2);
  }
  return parsers.at(name);
}

}  // namespace
}  // namespace shapeseek

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const auto parse = shapeseek::chosenParser();
  try {
    parse({data, size});
  } catch (const shapeseek::InputError&) {
    return 0;  // A refusal is a right answer.
  }
  return 0;
}
