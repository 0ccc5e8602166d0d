#include <BRepPrimAPI_MakeCylinder.hxx>
#include <BRepTools.hxx>
#include <BinTools.hxx>
#include <IGESControl_Controller.hxx>
#include <IGESControl_Writer.hxx>

#include "io/files.h"

namespace shapeseek::test {
namespace {

class ExactSurfaces : public FileTest {
 protected:
  void expectCutsToBeRefused(const std::string& name) const {
    const std::string bytes(FileBytes(path(name)).view());
    for (const std::size_t fifths : {1, 2, 3, 4})
      EXPECT_NE(refusal("cut-" + name, bytes.substr(0, bytes.size() * fifths / 5)), "no failure");
  }

  const TopoDS_Shape pin_ = BRepPrimAPI_MakeCylinder(25.4, 127).Shape();  // In millimetres.
};

TEST_F(ExactSurfaces, IgesIsReadInItsOwnUnit) {
  IGESControl_Controller::Init();
  for (const int as_solid : {0, 1}) {
    IGESControl_Writer writer("IN", as_solid);
    writer.AddShape(pin_);
    writer.Write(path("pin.IGS").c_str());
    const Shape shape = readShape(path("pin.IGS"));
    EXPECT_DOUBLE_EQ(shape.unit.value(), 0.0254);
    EXPECT_TRUE(boundingBox(shape).max().isApprox(Eigen::Vector3d(1, 1, 5), 0.01));
  }
  expectCutsToBeRefused("pin.IGS");
}

TEST_F(ExactSurfaces, BrepIsReadAsTextOrBinaryWithoutAUnit) {
  BRepTools::Write(pin_, path("text.brep").c_str());
  BinTools::Write(pin_, path("binary.brep").c_str());
  for (const char* name : {"text.brep", "binary.brep"}) {
    const Shape shape = readShape(path(name));
    EXPECT_FALSE(shape.unit);
    EXPECT_TRUE(boundingBox(shape).max().isApprox(Eigen::Vector3d(25.4, 25.4, 127), 0.01));
    expectCutsToBeRefused(name);
  }
}

}  // namespace
}  // namespace shapeseek::test
