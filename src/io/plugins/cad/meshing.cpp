#include <shapeseek/common/error.h>

#include <BRepBndLib.hxx>
#include <BRepGProp.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <GProp_GProps.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Iterator.hxx>

#include <map>

#include "io/plugins/cad/formats.h"
#include "io/shape_builder.h"

namespace shapeseek::io {
namespace {

// Triangles stay within this share of the part's diagonal from its true surface, and within this
// angle in radians of each other. Finer ones would be lost when the model is stored.
constexpr double kChordError = 5e-4;
constexpr double kChordAngle = 0.5;

// A face that cannot be meshed is a harmless sliver below this share of the squared diagonal.
constexpr double kSliverArea = 1e-5;

// Holds the limits against a shape's faces, or their triangles once they have them. A part counts
// as often as it is placed, but is looked at once: a few lines can place billions of copies.
void checkSize(const TopoDS_Shape& whole, const ReadOptions& limits) {
  std::map<const TopoDS_TShape*, double> known;
  const auto count = [&](this const auto& self, const TopoDS_Shape& shape) -> double {
    if (shape.ShapeType() == TopAbs_FACE) {
      TopLoc_Location location;
      const Handle(Poly_Triangulation) mesh =
          BRep_Tool::Triangulation(TopoDS::Face(shape), location);
      return mesh.IsNull() ? 1 : mesh->NbTriangles();
    }
    const auto [entry, is_new] = known.try_emplace(shape.TShape().get(), 0);
    for (TopoDS_Iterator part(shape); is_new && part.More(); part.Next())
      entry->second += self(part.Value());
    return entry->second;
  };
  ShapeBuilder::checkLimits(0, static_cast<std::uint64_t>(std::min(count(whole), 1e18)), limits);
}

void addFace(const TopoDS_Face& face, double diagonal, double unit, ShapeBuilder& builder) {
  TopLoc_Location location;
  const Handle(Poly_Triangulation) mesh = BRep_Tool::Triangulation(face, location);
  if (mesh.IsNull()) {
    GProp_GProps properties;
    BRepGProp::SurfaceProperties(face, properties);
    if (std::abs(properties.Mass()) > kSliverArea * diagonal * diagonal)
      throw InputError("one of its faces cannot be meshed; repair the model, or export it as STL");
    return;
  }
  const auto first = static_cast<double>(builder.pointCount());
  for (int i = 1; i <= mesh->NbNodes(); ++i) {
    const gp_Pnt point = mesh->Node(i).Transformed(location.Transformation());
    builder.addPoint(Eigen::Vector3d(point.X(), point.Y(), point.Z()) / unit);
  }
  const bool is_reversed = face.Orientation() == TopAbs_REVERSED;
  for (int i = 1; i <= mesh->NbTriangles(); ++i) {
    for (const int corner : {1, is_reversed ? 3 : 2, is_reversed ? 2 : 3})
      builder.addCorner(first + mesh->Triangle(i).Value(corner) - 1);
    builder.endFace();
  }
}

}  // namespace

Shape meshShape(const TopoDS_Shape& solid, std::optional<double> millimetres_per_unit,
                const ReadOptions& limits) {
  Bnd_Box box;
  if (!solid.IsNull())
    checkSize(solid, limits);
  for (TopExp_Explorer faces(solid, TopAbs_FACE); faces.More(); faces.Next())
    BRepBndLib::Add(faces.Current(), box);
  if (box.IsVoid() || box.IsOpen())
    throw InputError("it holds no bounded surfaces");
  const double diagonal = std::sqrt(box.SquareExtent());
  const BRepMesh_IncrementalMesh mesher(solid, kChordError * diagonal, false, kChordAngle);
  checkSize(solid, limits);
  ShapeBuilder builder(limits);
  for (TopExp_Explorer faces(solid, TopAbs_FACE); faces.More(); faces.Next())
    addFace(TopoDS::Face(faces.Current()), diagonal, millimetres_per_unit.value_or(1), builder);
  Shape shape = builder.finish();
  if (millimetres_per_unit)
    shape.unit = *millimetres_per_unit / 1000;
  return shape;
}

}  // namespace shapeseek::io
