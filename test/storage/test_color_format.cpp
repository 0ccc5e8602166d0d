#include <shapeseek/common/error.h>
#include <shapeseek/storage/geometry_codec.h>
#include <shapeseek/synthetic/prints.h>

#include <gtest/gtest.h>

#include "support/solids.h"

namespace shapeseek::test {
namespace {

TEST(ColorFormat, ColoursFollowTheSameGeometryAndOthersGrowByNothing) {
  const Shape box = boxMesh(1, 2, 3);
  const Bytes plain = packGeometry(box);
  const Bytes colored = packGeometry(printed(box, 0));
  EXPECT_EQ(withoutPaint(plain), plain);
  EXPECT_EQ(withoutPaint(colored), plain);
  EXPECT_TRUE(unpackPaint(plain).isEmpty());
  EXPECT_EQ(unpackPaint(colored).voxels, Paint::of(printed(box, 0)).voxels);
  EXPECT_THROW(unpackPaint(colored.substr(0, colored.size() - 1)), DatabaseError);

  Shape black = box;
  black.colors.resize(box.points.size());
  EXPECT_EQ(packGeometry(black), plain);
}

}  // namespace
}  // namespace shapeseek::test
