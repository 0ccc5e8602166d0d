// What is particular to each format.

#include "io/files.h"

#include <lzf.h>

namespace shapeseek::test {
namespace {

using Formats = FileTest;
using Eigen::Vector3f;
using testing::ElementsAre;

TEST_F(Formats, PlyTakesAnyFieldOrderTypeAndByteOrder) {
  const Shape shape = read(
      "a.ply",
      "ply\nformat binary_big_endian 1.0\nelement face 1\nproperty list uchar float texcoord\n"
      "property list int ushort vertex_index\nelement vertex 3\nproperty double Z\n"
      "property uchar red\nproperty short X\nproperty float Y\nend_header\n" +
          packed<true>('\1', 0.5F, 3, short{2}, short{0}, short{1}) +
          packed<true>(3.0, 'r', short{-1}, 2.F, 6.0, 'r', short{4}, 5.F, 9.0, 'r', short{7}, 1.F));
  EXPECT_THAT(shape.points, ElementsAre(Vector3f(-1, 2, 3), Vector3f(4, 5, 6), Vector3f(7, 1, 9)));
  EXPECT_THAT(shape.triangles, ElementsAre(Triangle{2, 0, 1}));
}

TEST_F(Formats, PlyRangeGridGivesAnOrganizedCloud) {
  const Shape shape =
      read("a.ply",
           "ply\nformat ascii 1.0\nobj_info num_cols 2\nobj_info num_rows 2\n"
           "element vertex 2\nproperty float x\nproperty float y\nproperty float z\n"
           "element range_grid 4\nproperty list uchar int vertex_indices\n"
           "end_header\n1 2 3\n4 5 6\n0\n1 1\n1 0\n0\n");
  ASSERT_EQ(shape.points.size(), 4);
  EXPECT_EQ(shape.width, 2);
  EXPECT_FALSE(shape.points[0].allFinite());
  EXPECT_EQ(shape.points[1], Vector3f(4, 5, 6));
}

TEST_F(Formats, PlyStripsKeepOneWinding) {
  const Shape shape = read("a.ply",
                           "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\n"
                           "property float y\nproperty float z\nelement tristrips 1\n"
                           "property list int int vertex_indices\nend_header\n"
                           "0 0 0\n1 0 0\n0 1 0\n1 1 0\n8 0 1 2 3 -1 3 2 0\n");
  EXPECT_THAT(shape.triangles,
              ElementsAre(Triangle{0, 1, 2}, Triangle{2, 1, 3}, Triangle{3, 2, 0}));
}

TEST_F(Formats, PcdTakesEveryEncoding) {
  const std::string header =
      "FIELDS ring Z y x\nSIZE 1 8 2 4\nTYPE U F I F\nCOUNT 2 1 1 1\nWIDTH 2\nHEIGHT 1\n"
      "VIEWPOINT 1 2 3 0 1 0 0\nPOINTS 2\nDATA ";
  const std::string by_field = "aabb" + packed(3.0, 6.0, short{-2}, short{5}, 1.F, 4.F);
  std::string lzf(100, '\0');
  lzf.resize(lzf_compress(by_field.data(), by_field.size(), lzf.data(), lzf.size()));
  for (const std::string& data :
       {std::string("ascii\n0 0 3 -2 1\n0 0 6 5 4\n"),
        "binary\n" + packed('a', 'a', 3.0, short{-2}, 1.F, 'b', 'b', 6.0, short{5}, 4.F),
        "binary_compressed\n" + packed(int(lzf.size()), int(by_field.size())) + lzf}) {
    const Shape shape = read("a.pcd", header + data);
    EXPECT_THAT(shape.points, ElementsAre(Vector3f(1, -2, 3), Vector3f(4, 5, 6)));
    EXPECT_EQ(shape.sensor.value() * Eigen::Vector3d(0, 0, 1), Eigen::Vector3d(1, 2, 2));
  }
}

TEST_F(Formats, OffTakesItsVariants) {
  for (const std::string& file :
       {std::string("OFF3 1 0\n0 0 1\n2 0 1\n0 2 1\n3 0 1 2\n"),
        std::string("# no keyword\n3 1\n0 0 1 # one\n2 0 1\n0 2 1\n3 0 1 2 255 0 0\n"),
        std::string("COFF\n3 1 0\n0 0 1 9 9 9 9\n2 0 1 9 9 9\n0 2 1 9 9 9\n3 0 1 2\n"),
        std::string("4OFF\n3 1 0\n0 0 2 2\n4 0 2 2\n0 6 3 3\n3 0 1 2\n"),
        std::string("nOFF\n3\n3 1 0\n0 0 1\n2 0 1\n0 2 1\n3 0 1 2\n"),
        "OFF BINARY\n" +
            packed<true>(3, 1, 0, 0.F, 0.F, 1.F, 2.F, 0.F, 1.F, 0.F, 2.F, 1.F, 3, 0, 1, 2, 0)}) {
    const Shape shape = read("a.off", file);
    EXPECT_THAT(shape.points, ElementsAre(Vector3f(0, 0, 1), Vector3f(2, 0, 1), Vector3f(0, 2, 1)));
    EXPECT_THAT(shape.triangles, ElementsAre(Triangle{0, 1, 2}));
  }
}

TEST_F(Formats, ObjTakesRelativeIndicesAndJoinedLines) {
  const Shape shape =
      read("a.obj", "v 0 0 1\nv 2 0 1 1\nv 0 2 1\nvn 0 0 1\nf -1/1/1 \\\n 1//1 -2\n");
  EXPECT_THAT(shape.triangles, ElementsAre(Triangle{2, 0, 1}));
}

TEST_F(Formats, ConcaveFacesKeepTheirArea) {
  const Shape l =
      read("a.obj", "v 3 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nv 0 0 0\nv 3 0 0\nf 1 2 3 4 5 6\n");
  float area = 0;
  for (const auto& [a, b, c] : l.triangles)
    area += (l.points[b] - l.points[a]).cross(l.points[c] - l.points[a]).norm() / 2;
  EXPECT_EQ(l.triangles.size(), 4);
  EXPECT_FLOAT_EQ(area, 5);
}

TEST_F(Formats, BinaryStlMayBeginWithSolid) {
  std::string file = "solid part";
  file.resize(80, ' ');
  file += packed(1, 0.F, 0.F, 1.F, 0.F, 0.F, 1.F, 2.F, 0.F, 1.F, 0.F, 2.F, 1.F, short{0});
  EXPECT_EQ(read("a.stl", file).points.at(1), Vector3f(2, 0, 1));
  EXPECT_EQ(read("a.stl", file + "\r\n").triangles.size(), 1);
}

TEST_F(Formats, PointListsAreReadAsPeopleSaveThem) {
  for (const char* file : {
           "1.5 2 3\n4 5.5 6\n",
           "1.5,2,3\r4,5.5,6",
           "1.5, 2, 3,\n4, 5.5, 6,\n",
           "1,5;2;3\n;;\n4;5,5;6\n",
           "1,5\t2\t3\n4\t5,5\t6\n",
           "1,5 2 3\n4 5,5 6\n",
           "\"1,5\",\"2\",\"3\"\n\"4\",\"5,5\",\"6\"\n",
           "2\n+1.5 2 3 -7 255 0 0\n4 5.5 6 -7 255 0 0\n",
           "1\n1.5 2 3\n1\n4 5.5 6\n",
           "Scan of 3 May 2020\n\nid;Z [mm];X [mm];Y [mm];note\nA;3;1,5;2;a, b\nB;6;4;5,5\n",
           "// X Y Z\n2\n1.5 2 3\n# a remark\n4 5.5 6\n",
           ",x,y,z\n0,1.5,2,3\n1,4,5.5,6\n",
       }) {
    EXPECT_THAT(read("a.csv", file).points, ElementsAre(Vector3f(1.5, 2, 3), Vector3f(4, 5.5, 6)))
        << file;
  }
}

TEST_F(Formats, ATypographicMinusIsAMinus) {
  EXPECT_EQ(read("a.csv", "\u22121,5;2;3\n").position(0), Eigen::Vector3d(-1.5, 2, 3));
}

TEST_F(Formats, UnnamedColumnsAreNormalsOnlyAtUnitLength) {
  EXPECT_EQ(read("a.xyz", "1 2 3 0 0 1\n4 5 6 0.6 0.8 0\n").normals.size(), 2);
  EXPECT_EQ(read("a.xyz", "1 2 3 0 0 1\n4 5 6 200 10 0\n").normals.size(), 0);
}

TEST_F(Formats, NotesAndLabelsAreNotShapes) {
  EXPECT_TRUE(isShapeFile("part.STL"));
  EXPECT_TRUE(isShapeFile(saved("scan.txt", "X,Y,Z\n1,2,3\n")));
  EXPECT_FALSE(isShapeFile("photo.png"));
  EXPECT_FALSE(isShapeFile(saved("notes.txt", "Scanned on 3 5 2020.\n")));
  EXPECT_FALSE(isShapeFile(saved("labels.csv", "model,class\n1,2\n")));
  EXPECT_FALSE(isShapeFile(saved("empty.txt", "")));
}

}  // namespace
}  // namespace shapeseek::test
