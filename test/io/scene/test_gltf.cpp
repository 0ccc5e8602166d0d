#include "io/files.h"
#include "io/pictures.h"

namespace shapeseek::test {
namespace {

using testing::HasSubstr;

class Gltf : public FileTest {
 protected:
  // One square, shown twice: as it is, and doubled in size under a parent far from zero.
  static std::string glb(short last_index = 3, const std::string& more_of_root = "") {
    const std::string json =
        R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
      "nodes": [{"translation": [4000000, 0, 0], "mesh": 0, "children": [1]},
                {"scale": [2, 2, 2], "translation": [0, 0, 1], "mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                    {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
      "bufferViews": [{"buffer": 0, "byteLength": 48},
                      {"buffer": 0, "byteOffset": 48, "byteLength": 12}],
      "buffers": [{"byteLength": 60}]})";
    const std::string data =
        packed(0.F, 0.F, 0.F, .01F, 0.F, 0.F, .01F, .01F, 0.F, 0.F, .01F, 0.F) +
        packed(short{0}, short{1}, short{2}, short{0}, short{2}, last_index);
    return glbOf(replaced(json, R"("children": [1])", R"("children": [1])" + more_of_root), data);
  }

  static std::string glbOf(std::string json, const std::string& data) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    return "glTF" + packed(2, int(28 + json.size() + data.size()), int(json.size())) + "JSON" +
           json + packed(int(data.size())) + packed('B', 'I', 'N', '\0') + data;
  }
};

TEST_F(Gltf, NodesPlaceTheirMeshesInDoubles) {
  const Shape shape = read("a.GLB", glb());
  EXPECT_EQ(shape.triangles.size(), 4);
  EXPECT_EQ(shape.unit, 1);
  EXPECT_LT((boundingBox(shape).max() - Eigen::Vector3d(4000000.02, 0.02, 1)).norm(), 1e-6);
}

TEST_F(Gltf, ATextureIsReadFromTheFileOrBesideIt) {
  const std::string png = fourColorPng();
  const std::string json =
      R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 6, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{IMAGE}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC2"}],
    "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 32},
                    {"buffer": 0, "byteOffset": 80, "byteLength": 200}],
    "buffers": [{"byteLength": 280}]})";
  // The picture's top has v = 0.
  std::string data = packed(0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 1.F, 1.F, 0.F, 0.F, 1.F, 0.F) +
                     packed(0.F, 1.F, 1.F, 1.F, 1.F, 0.F, 0.F, 0.F) + png;
  data.resize(280);
  saved("my print.png", png);
  for (const char* image :
       {R"("bufferView": 2, "mimeType": "image/png")", R"("uri": "my%20print.png")"})
    expectFourColors(read("a.glb", glbOf(replaced(json, "IMAGE", image), data)));
  EXPECT_TRUE(Paint::of(read("b.glb", glb())).isEmpty());
}

TEST_F(Gltf, DamageAndExcessAreRefused) {
  EXPECT_THAT(refusal("a.glb", glb(4)), HasSubstr("names a vertex"));
  EXPECT_THAT(refusal("a.glb", glb().substr(0, glb().size() - 4)), HasSubstr("cut short"));
  EXPECT_THAT(refusal("a.glb", glb(), {100, 3}), HasSubstr("limit of 3 triangles"));
}

// Had loading begun, the message would be about the data that is missing.
TEST_F(Gltf, TheLimitsHoldBeforeAnythingIsLoaded) {
  const std::string file = R"({"asset": {"version": "2.0"},
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"componentType": 5126, "count": 900000000, "type": "VEC3"}]})";
  EXPECT_THAT(refusal("a.gltf", file), HasSubstr("limit of 20000000 points"));
}

TEST_F(Gltf, QuantizedPositionsAreReadFromAnyBuffer) {
  const std::string json = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "extensionsUsed": ["KHR_mesh_quantization"], "extensionsRequired": ["KHR_mesh_quantization"],
    "nodes": [{"scale": [0.5, 0.5, 0.5], "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5122, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 24, "byteStride": 8}],
    "buffers": [{"byteLength": 24}]})";
  std::string data;
  for (const int value : {-32768, 0, 0, 9, 32767, 0, 0, 9, 0, 32767, 32767, 9})
    data += packed(static_cast<short>(value));
  EXPECT_EQ(boundingBox(read("a.glb", glbOf(json, data))).min(), Eigen::Vector3d(-16384, 0, 0));

  saved("a b.bin", data);
  const Shape normalized =
      read("a.gltf",
           replaced(replaced(json, R"([{"byteLength")", R"([{"uri": "a%20b.bin", "byteLength")"),
                    R"("count")", R"("normalized": true, "count")"));
  EXPECT_EQ(boundingBox(normalized).sizes(), Eigen::Vector3d(1, 0.5, 0.5));
  EXPECT_THAT(refusal("a.glb", glbOf(json, data.substr(0, 16))), HasSubstr("cut short"));
}

TEST_F(Gltf, WhatWouldBeMisreadIsRefusedByName) {
  EXPECT_THAT(refusal("a.glb", glb(3, R"(, "skin": 0)")), HasSubstr("skins"));
  EXPECT_THAT(refusal("a.glb", glb(3, R"(, "weights": [0.5])")), HasSubstr("morph targets"));
  EXPECT_THAT(refusal("a.glb", glb(3, R"(, "extensions": {"EXT_mesh_gpu_instancing": {}})")),
              HasSubstr("EXT_mesh_gpu_instancing"));
  EXPECT_THAT(refusal("a.gltf", R"({"extensionsRequired": ["EXT_meshopt_compression"]})"),
              HasSubstr("EXT_meshopt_compression"));
}

TEST_F(Gltf, DeepNestingIsRefusedAndACrashFailsOneFile) {
  std::string nodes;
  for (int i = 1; i < 30'000; ++i)
    nodes += R"({"children": [)" + std::to_string(i) + "]},";
  EXPECT_THAT(refusal("a.gltf", R"({"nodes": [)" + nodes + "{}]}"), HasSubstr("1000 deep"));
  const std::string deep = std::string(1'000'000, '[') + std::string(1'000'000, ']');
  EXPECT_THAT(refusal("a.gltf", R"({"asset": {"version": "2.0"}, "extras": )" + deep + "}"),
              HasSubstr("damaged"));
  EXPECT_EQ(read("b.glb", glb()).triangles.size(), 4);
}

}  // namespace
}  // namespace shapeseek::test
