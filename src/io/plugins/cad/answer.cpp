// IGES and BREP, and the choice among the formats.

#include <BRepTools.hxx>
#include <BRep_Builder.hxx>
#include <BinTools.hxx>
#include <IGESControl_Reader.hxx>
#include <IGESData_IGESModel.hxx>
#include <Interface_Check.hxx>

#include <format>
#include <spanstream>

#include "io/plugins/cad/formats.h"
#include "io/text.h"

namespace shapeseek::io {

Shape readIges(const PluginRequest& request) {
  // Column 73 names a line's section, and the last line is the terminate section's only one.
  const std::string_view text =
      request.bytes.substr(0, request.bytes.find_last_of("0123456789") + 1);
  if (text.size() < 80 || text[text.size() - 8] != 'T')
    throw InputError("this is no IGES file, or it is cut short: it has no terminate section");
  IGESControl_Reader reader;
  reader.SetReadVisible(true);  // Hidden entities are what the part was constructed from.
  if (reader.ReadFile(request.path.c_str()) != IFSelect_RetDone ||
      reader.IGESModel()->GlobalCheck()->HasFailed())
    throw InputError("this IGES file is damaged: it has wrong syntax, or entities are missing");
  reader.TransferRoots();
  return meshShape(reader.OneShape(), reader.IGESModel()->GlobalSection().UnitValue(),
                   request.options);
}

Shape readBrep(const PluginRequest& request) try {
  std::ispanstream stream(request.bytes);
  stream.exceptions(std::ios::failbit);  // OpenCASCADE would go on reading past the end for ever.
  TopoDS_Shape solid;
  if (request.bytes.substr(0, 64).contains("Open CASCADE Topology"))
    BinTools::Read(solid, stream);
  else
    BRepTools::Read(solid, stream, BRep_Builder());
  return meshShape(solid, std::nullopt, request.options);
} catch (const std::ios::failure&) {
  throw InputError("this is no BREP file, or it is cut short");
}

std::vector<ShapePart> answer(const PluginRequest& request) try {
  if (request.extension == ".step" || request.extension == ".stp")
    return readStep(request);
  const bool is_iges = request.extension == ".iges" || request.extension == ".igs";
  return {{"", is_iges ? readIges(request) : readBrep(request)}};
} catch (const Standard_Failure& failure) {
  throw InputError(std::format("OpenCASCADE cannot read it: {}", failure.GetMessageString()));
}

}  // namespace shapeseek::io
