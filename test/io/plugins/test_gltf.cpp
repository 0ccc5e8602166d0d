#include "io/files.h"

namespace shapeseek::test {
namespace {

using testing::HasSubstr;

class Gltf : public FileTest {
 protected:
  // One square, shown twice: as it is, and doubled in size under a parent far from zero.
  static std::string glb(short last_index = 3) {
    std::string json = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
      "nodes": [{"translation": [4000000, 0, 0], "mesh": 0, "children": [1]},
                {"scale": [2, 2, 2], "translation": [0, 0, 1], "mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                    {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
      "bufferViews": [{"buffer": 0, "byteLength": 48},
                      {"buffer": 0, "byteOffset": 48, "byteLength": 12}],
      "buffers": [{"byteLength": 60}]})";
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::string data =
        packed(0.F, 0.F, 0.F, .01F, 0.F, 0.F, .01F, .01F, 0.F, 0.F, .01F, 0.F) +
        packed(short{0}, short{1}, short{2}, short{0}, short{2}, last_index);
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

}  // namespace
}  // namespace shapeseek::test
