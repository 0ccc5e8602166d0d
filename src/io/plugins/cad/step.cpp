#include <BRep_Builder.hxx>
#include <Interface_CheckIterator.hxx>
#include <STEPCAFControl_ExternFile.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <TDataStd_Name.hxx>
#include <TDocStd_Document.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS_Compound.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XSControl_WorkSession.hxx>

#include <format>
#include <map>
#include <ranges>
#include <set>
#include <spanstream>

#include "io/plugins/cad/formats.h"
#include "io/shape_builder.h"
#include "io/text.h"

namespace shapeseek::io {
namespace {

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

void loadStep(const PluginRequest& request, STEPControl_Reader& reader) {
  std::string converted;
  const std::string_view bytes = withoutByteOrderMark(request.bytes, converted);
  if (!bytes.substr(0, 1024).contains("ISO-10303-21"))
    throw InputError("this is not a STEP file: it does not begin with \"ISO-10303-21\"");
  if (bytes.rfind("END-ISO-10303-21") == std::string_view::npos)
    throw InputError("there is no \"END-ISO-10303-21\": the file is cut short");
  // Each of these will be at least one point, or one triangle.
  const auto count = [&](std::string_view entity) {
    return std::ranges::distance(std::views::split(bytes, entity)) - 1;
  };
  ShapeBuilder::checkLimits(count("VERTEX_POINT"), count("ADVANCED_FACE"), request.options);

  std::ispanstream stream(bytes);
  if (reader.ReadStream(request.path.c_str(), stream) != IFSelect_RetDone ||
      reader.WS()->Model()->GlobalCheck()->HasFailed())
    throw InputError("this STEP file is damaged: it has wrong syntax, or entities are missing");
}

// An assembly may keep its parts in other files. OpenCASCADE passes over those that it cannot read.
void checkIsWhole(const STEPCAFControl_Reader& reader, const ReadOptions& options) {
  if (options.is_alone && !reader.ExternFiles().IsEmpty())
    throw InputError("this assembly keeps its parts in other files; export it as one file");
  std::set<std::string> missing;
  for (const Handle(STEPCAFControl_ExternFile) & file : reader.ExternFiles()) {
    if (file->GetLoadStatus() != IFSelect_RetDone || !file->GetTransferStatus() ||
        file->GetWS()->Model()->GlobalCheck()->HasFailed())
      missing.insert(file->GetName()->ToCString());
  }
  if (!missing.empty()) {
    throw InputError(std::format(
        "this assembly needs files that are missing or damaged: {:n}; put them beside it",
        missing));
  }
}

}  // namespace

std::vector<ShapePart> readStep(const PluginRequest& request) {
  STEPCAFControl_Reader reader;
  loadStep(request, reader.ChangeReader());
  const double unit = millimetresPerFileUnit(reader.ChangeReader());
  Handle(TDocStd_Document) document = new TDocStd_Document("MDTV-XCAF");
  reader.SetColorMode(false);
  reader.SetGDTMode(false);
  const bool has_shapes = reader.Transfer(document);
  checkIsWhole(reader, request.options);
  if (!has_shapes)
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
        parts.push_back({uniquePartName(label, names), meshShape(part, unit, request.options)});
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
  return {{"", meshShape(whole, unit, request.options)}};
}

}  // namespace shapeseek::io
