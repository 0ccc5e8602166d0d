#include "io/files.h"

namespace shapeseek::test {
namespace {

using Refusals = FileTest;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Refusals, NameTheFileAndTheCause) {
  const std::string ply =
      "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
      "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
      "0 0 1\n2 0 1\n0 2 1\n3 0 1 2\n";
  const std::string pcd = "FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nWIDTH 2\nPOINTS 2\nDATA ";
  const std::vector<std::array<std::string, 3>> cases{
      {"a.ply", "", "empty"},
      {"a.ply", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
      {"a.ply", "\n\n<!DOCTYPE html><html>", "web page"},
      {"a.ply", replaced(ply, "vertex 3", "vertex 2000000000"), "promises 2000000000 points"},
      {"a.ply", replaced(ply, "vertex 3", "vertex 4"), "line 13: there are more values"},
      {"a.ply", ply + "3 0 2 1\n", "more data than the header counts"},
      {"a.ply", replaced(ply, "3 0 1 2", "3 0 1 3"), "beyond the 3"},
      {"a.ply", replaced(ply, "3 0 1 2", "3 0 1 -1"), "vertex -1"},
      {"a.ply", replaced(ply, "2 0 1", "2 O 1"), "line 11: expected a number, found \"O\""},
      {"a.ply", replaced(ply, "float z", "float w"), "x, y and z"},
      {"a.pcd", pcd + "ascii\n1.5 2.5 3.5\n4.5 5.5", "cut short"},
      {"a.pcd", pcd + "ascii\nnan nan nan\nnan nan nan\n", "none of its points is finite"},
      {"a.pcd", pcd + "binary\n" + std::string(36, 'a'), "more data"},
      {"a.pcd", pcd + "binary_compressed\n" + packed(4, 24, -1), "damaged"},
      {"a.pcd", replaced(pcd, "WIDTH 2", "WIDTH 3") + "ascii\n", "WIDTH times HEIGHT"},
      {"a.off", "OFF\n3 1 0\n0 0 1\n2 0 1\n0 2 1\n3 0 1", "cut short"},
      {"a.obj", "v 0 0 1\nv 2 0 1\nv 0 2 1\nf 1 2", "cut short"},
      {"a.obj", "v 0 0 1\nv 2 0 1\nv 0 2 1\nf 0 1 2\n", "\"0\" names no vertex"},
      {"a.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 1\n", "cut short"},
      {"a.pts", "3\n1 2 3\n4 5 6\n", "promises 3 points but has 2"},
      {"a.xyz", "1 2 3 9\n4 5 6 9\n7 8 9", "line 3: this row has 3 values"},
      {"a.csv", "x,y,z\n#REF!,2,3\n4,5,6\n", "line 2: expected a number, found \"#REF!\""},
      {"a.csv", "x;y;z\n1,234;2.5;3\n", "one decimal mark"},
      {"a.csv", "1,5,5,5\n2,6,1,5\n3,2,2,2\n4,1,9,9\n", "row number"},
      {"a.fbx", "data", ".ply .pcd"},
  };
  for (const auto& [name, bytes, cause] : cases)
    EXPECT_THAT(refusal(name, bytes), AllOf(StartsWith(name + ": "), HasSubstr(cause)));
}

TEST_F(Refusals, AMissingFileOrAFolder) {
  EXPECT_THAT(failureOf([&] { readShape(path("no.ply")); }), StartsWith("no.ply: cannot open"));
  EXPECT_THAT(failureOf([&] { readShape(path(".")); }), HasSubstr("a folder"));
}

TEST_F(Refusals, LimitsAreExactAndAdjustable) {
  for (const auto& [name, file] :
       {std::pair("a.off", "OFF\n4 1 0\n0 0 1\n2 0 1\n2 2 1\n0 2 1\n4 0 1 2 3\n"),
        std::pair("a.obj", "v 0 0 1\nv 2 0 1\nv 2 2 1\nv 0 2 1\nf 1 2 3 4\n")}) {
    EXPECT_EQ(refusal(name, file, {4, 2}), "no failure");
    EXPECT_THAT(refusal(name, file, {3, 2}), HasSubstr("limit of 3 points"));
    EXPECT_THAT(refusal(name, file, {4, 1}), HasSubstr("limit of 1 triangles"));
  }
}

}  // namespace
}  // namespace shapeseek::test
