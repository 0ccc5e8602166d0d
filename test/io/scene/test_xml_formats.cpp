#include <zip.h>

#include "io/files.h"

namespace shapeseek::test {
namespace {

using testing::HasSubstr;

class Collada : public FileTest {
 protected:
  // A rectangle of 4 x 2 that stands along z, placed 10 along x.
  const std::string file_ = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit name="inch" meter="0.0254"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="plate"><mesh>
<source id="s"><float_array id="a" count="12">0 0 0 4 0 0 4 0 2 0 0 2</float_array>
<technique_common><accessor source="#a" count="4" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<polylist count="1"><input semantic="VERTEX" source="#v" offset="0"/>
<vcount>4</vcount><p>0 1 2 3</p></polylist></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene"><node id="n"><translate>10 0 0</translate>
<instance_geometry url="#plate"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>)";
};

TEST_F(Collada, KeepsItsOwnAxesAndUnit) {
  const Shape shape = read("a.DAE", file_);
  EXPECT_EQ(shape.unit, 0.0254);
  EXPECT_EQ(shape.triangles.size(), 2);
  EXPECT_EQ(boundingBox(shape).max(), Eigen::Vector3d(14, 0, 2));
  EXPECT_EQ(readShape(path("a.DAE"), {.is_alone = true}).points, shape.points);
}

TEST_F(Collada, DamageAndExcessAreRefused) {
  EXPECT_THAT(refusal("a.dae", file_.substr(0, 700)), HasSubstr("cut short"));
  EXPECT_THAT(refusal("a.dae", replaced(file_, "#plate", "#gone")), HasSubstr("gone"));
  EXPECT_THAT(
      refusal("a.dae", replaced(file_, "instance_geometry url=\"#plate", "instance_node url=\"#n")),
      HasSubstr("loop"));
  EXPECT_THAT(refusal("a.dae", replaced(file_, "polylist count=\"1", "polylist count=\"99999999")),
              HasSubstr("limit"));
}

class ThreeMf : public FileTest {
 protected:
  std::filesystem::path zipped(const std::string& model) const {
    const std::string relations =
        R"(<Relationships><Relationship Target="/3D/3dmodel.model" Id="r" )"
        R"(Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)";
    zip_t* archive = zip_open(path("a.3mf").c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, text] :
         {std::pair("_rels/.rels", &relations), {"3D/3dmodel.model", &model}})
      zip_file_add(archive, name, zip_source_buffer(archive, text->data(), text->size(), 0), 0);
    zip_close(archive);
    return path("a.3mf");
  }

  // A triangle, moved by 5 along x as a component, which is built turned about z and raised by 7.
  const std::string model_ = R"(<model unit="centimeter"><resources>
<object id="1" type="model"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="2" y="0" z="0"/>
<vertex x="0" y="1" z="1"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh>
</object><object id="2" type="model"><components>
<component objectid="1" transform="1 0 0 0 1 0 0 0 1 5 0 0"/></components></object></resources>
<build><item objectid="2" transform="0 1 0 -1 0 0 0 0 1 0 0 7"/></build></model>)";
};

TEST_F(ThreeMf, ItemsAndComponentsPlaceTheirMeshesInTheFilesUnit) {
  const Shape shape = readShape(zipped(model_));
  EXPECT_EQ(shape.unit, 0.01);
  EXPECT_EQ(boundingBox(shape).min(), Eigen::Vector3d(-1, 5, 7));
  EXPECT_EQ(boundingBox(shape).max(), Eigen::Vector3d(0, 7, 8));
  EXPECT_EQ(readShape(zipped(replaced(model_, R"( unit="centimeter")", ""))).unit, 0.001);
}

TEST_F(ThreeMf, WhatWouldBeMisreadIsRefused) {
  const auto failure = [&](std::string_view from, std::string_view to) {
    return failureOf([&] { readShape(zipped(replaced(model_, from, to))); });
  };
  EXPECT_THAT(failure("<component ", R"(<component p:path="/b.model" )"), HasSubstr("production"));
  EXPECT_THAT(failure(R"(objectid="1")", R"(objectid="2")"), HasSubstr("loop"));
  EXPECT_THAT(failure(R"(v3="2")", R"(v3="3")"), HasSubstr("damaged"));
  EXPECT_THAT(refusal("b.3mf", "solid"), HasSubstr("ZIP"));
}

}  // namespace
}  // namespace shapeseek::test
