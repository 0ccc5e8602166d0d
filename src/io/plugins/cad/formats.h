#pragma once

#include <TopoDS_Shape.hxx>

#include "io/plugins/request.h"

// OpenCASCADE reads these formats, whose surfaces are exact.
namespace shapeseek::io {

// Each throws InputError or Standard_Failure.
std::vector<ShapePart> readStep(const PluginRequest& request);
Shape readIges(const PluginRequest& request);
Shape readBrep(const PluginRequest& request);

// OpenCASCADE gives shapes in millimetres. The mesh is in the file's unit, which has so many of
// them, or as it is if the file has none.
Shape meshShape(const TopoDS_Shape& solid, std::optional<double> millimetres_per_unit,
                const ReadOptions& limits);

}  // namespace shapeseek::io
