// STEP, through OpenCASCADE.

#include "io/plugin.h"
#include "io/shape_builder.h"
#include "io/text.h"

#include <BRepBndLib.hxx>
#include <BRepGProp.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <GProp_GProps.hxx>
#include <Interface_CheckIterator.hxx>
#include <Message.hxx>
#include <Poly_Triangulation.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <TDataStd_Name.hxx>
#include <TDocStd_Document.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XSControl_WorkSession.hxx>
#include <format>

#include <map>
#include <mutex>
#include <set>
#include <sstream>

namespace shapeseek::io {
namespace {

// Triangles stay within this share of the part's diagonal from its true surface, and within this
// angle in radians of each other. Finer ones would be lost when the model is stored.
constexpr double kChordError = 5e-4;
constexpr double kChordAngle = 0.5;

// A face that cannot be meshed is a harmless sliver below this share of the squared diagonal.
constexpr double kSliverArea = 1e-5;

// OpenCASCADE prints to standard output, where a program's answers go.
class MutedMessages {
 public:
  MutedMessages() { muted_.Append(Message::DefaultMessenger()->ChangePrinters()); }
  ~MutedMessages() { Message::DefaultMessenger()->ChangePrinters().Append(muted_); }

 private:
  Message_SequenceOfPrinters muted_;
};

// OpenCASCADE converts every file to millimetres, so that is right for a unit not named here.
double millimetresPerFileUnit(STEPControl_Reader& reader) {
  const std::map<std::string, double> units{
      {"micrometre", 1e-3}, {"centimetre", 10}, {"metre", 1e3}, {"meter", 1e3},
      {"centimeter", 10},   {"inch", 25.4},     {"foot", 304.8}};
  TColStd_SequenceOfAsciiString lengths;
  TColStd_SequenceOfAsciiString angles;
  TColStd_SequenceOfAsciiString solid_angles;
  reader.FileUnits(lengths, angles, solid_angles);
  const auto found = units.find(lengths.IsEmpty() ? "" : lowerCase(lengths.First().ToCString()));
  return found == units.end() ? 1 : found->second;
}

void addStepFace(const TopoDS_Face& face, double diagonal, double unit, ShapeBuilder& builder) {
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

Shape meshStepShape(const TopoDS_Shape& solid, double unit, const ReadOptions& options) {
  Bnd_Box box;
  for (TopExp_Explorer faces(solid, TopAbs_FACE); faces.More(); faces.Next())
    BRepBndLib::Add(faces.Current(), box);
  if (box.IsVoid() || box.IsOpen())
    throw InputError("it holds no bounded surfaces");
  const double diagonal = std::sqrt(box.SquareExtent());
  const BRepMesh_IncrementalMesh mesher(solid, kChordError * diagonal, false, kChordAngle);
  ShapeBuilder builder(options);
  for (TopExp_Explorer faces(solid, TopAbs_FACE); faces.More(); faces.Next())
    addStepFace(TopoDS::Face(faces.Current()), diagonal, unit, builder);
  Shape shape = builder.finish();
  shape.unit = unit / 1000;
  return shape;
}

std::string uniquePartName(const TDF_Label& label, std::set<std::string>& taken) {
  Handle(TDataStd_Name) attribute;
  std::string name = "part";
  if (label.FindAttribute(TDataStd_Name::GetID(), attribute) && !attribute->Get().IsEmpty())
    name = TCollection_AsciiString(attribute->Get()).ToCString();
  std::string unique = name;
  for (int copy = 2; !taken.insert(unique).second; ++copy)
    unique = std::format("{}-{}", name, copy);
  return unique;
}

void loadStep(std::string_view bytes, STEPControl_Reader& reader) {
  std::string converted;
  bytes = withoutByteOrderMark(bytes, converted);
  if (bytes.substr(0, 1024).find("ISO-10303-21") == std::string_view::npos)
    throw InputError("this is not a STEP file: it does not begin with \"ISO-10303-21\"");
  if (bytes.rfind("END-ISO-10303-21") == std::string_view::npos)
    throw InputError("there is no \"END-ISO-10303-21\": the file is cut short");
  std::istringstream stream{std::string(bytes)};
  if (reader.ReadStream("model", stream) != IFSelect_RetDone ||
      reader.WS()->Model()->GlobalCheck()->HasFailed())
    throw InputError("this STEP file is damaged: it has wrong syntax, or entities are missing");
}

std::vector<ShapePart> readStep(const PluginRequest& request) {
  STEPCAFControl_Reader reader;
  loadStep(request.bytes, reader.ChangeReader());
  const double unit = millimetresPerFileUnit(reader.ChangeReader());
  Handle(TDocStd_Document) document = new TDocStd_Document("MDTV-XCAF");
  reader.SetColorMode(false);
  reader.SetGDTMode(false);
  if (!reader.Transfer(document))
    throw InputError("it holds no shapes");
  const Handle(XCAFDoc_ShapeTool) shapes = XCAFDoc_DocumentTool::ShapeTool(document->Main());
  TDF_LabelSequence labels;
  if (request.split) {
    std::vector<ShapePart> parts;
    std::set<std::string> names;
    shapes->GetShapes(labels);
    for (const TDF_Label& label : labels) {
      const TopoDS_Shape part = XCAFDoc_ShapeTool::GetShape(label);
      if (XCAFDoc_ShapeTool::IsSimpleShape(label) && TopExp_Explorer(part, TopAbs_FACE).More())
        parts.push_back({uniquePartName(label, names), meshStepShape(part, unit, request.options)});
    }
    if (parts.size() > 1)
      return parts;
    labels.Clear();
  }
  shapes->GetFreeShapes(labels);
  TopoDS_Compound whole;
  BRep_Builder().MakeCompound(whole);
  for (const TDF_Label& label : labels)
    BRep_Builder().Add(whole, XCAFDoc_ShapeTool::GetShape(label));
  return {{"", meshStepShape(whole, unit, request.options)}};
}

}  // namespace
}  // namespace shapeseek::io

void shapeseekReadParts(const shapeseek::io::PluginRequest& request,
                        std::vector<shapeseek::ShapePart>& parts) {
  static std::mutex mutex;  // OpenCASCADE's reader keeps its state in globals.
  const std::lock_guard lock(mutex);
  const shapeseek::io::MutedMessages muted;
  try {
    parts = shapeseek::io::readStep(request);
  } catch (const Standard_Failure& failure) {
    throw shapeseek::InputError(
        std::format("OpenCASCADE cannot read it: {}", failure.GetMessageString()));
  }
}
