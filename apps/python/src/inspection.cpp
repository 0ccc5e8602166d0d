// What an inspection hands back.

#include "bindings.h"

#include <shapeseek/report/inspections.h>

namespace shapeseek::python {

void bindInspection(py::module_& module) {
  record<SurfaceRegion>(module, "SurfaceRegion", {"kind", "depth", "area"})
      .def_property_readonly("kind", [](const SurfaceRegion& r) { return kindName(r.kind); })
      .def_property_readonly("place", [](const SurfaceRegion& r) { return vectorArray(r.place); })
      .def_property_readonly("model_place",
                             [](const SurfaceRegion& r) { return vectorArray(r.model_place); })
      .def_readonly("area", &SurfaceRegion::area)
      .def_readonly("depth", &SurfaceRegion::depth);
  record<Deviation>(module, "Deviation", {"min", "max", "within", "scanned", "regions"})
      .def_readonly("min", &Deviation::min)
      .def_readonly("max", &Deviation::max)
      .def_readonly("rms", &Deviation::rms)
      .def_readonly("tolerance", &Deviation::tolerance)
      .def_readonly("within", &Deviation::within)
      .def_readonly("scanned", &Deviation::scanned)
      .def_readonly("noise", &Deviation::noise)
      .def_readonly("facet_error", &Deviation::facet_error)
      .def_readonly("regions", &Deviation::regions)
      .def_readonly("foreign", &Deviation::foreign)
      .def_readonly("unscanned", &Deviation::unscanned)
      .def_property_readonly("surface", [](const Deviation& d) { return d.surface; })
      .def_property_readonly("distances",
                             [](const Deviation& d) { return vectorArray(d.distances); })
      .def(
          "write",
          [](const Deviation& d, const std::filesystem::path& path) { writeDeviation(path, d); },
          "path"_a, ReleaseGil(), "Writes a PLY file with the distances as a scalar field.");
  record<Inspection, Identification>(module, "Inspection", {"outcome", "deviation", "results"})
      .def_property_readonly("outcome", [](const Inspection& i) { return outcomeName(i.outcome); })
      .def_readonly("deviation", &Inspection::deviation);
}

}  // namespace shapeseek::python
