// What the library hands back, as read-only records.

#include "bindings.h"

#include <shapeseek/identification/detection.h>
#include <shapeseek/ingest/ingest.h>
#include <shapeseek/search/classifier.h>
#include <shapeseek/search/matcher.h>

namespace shapeseek::python {
namespace {

void bindIdentification(py::module_& module) {
  record<Evidence>(module, "Evidence", {"explained", "residual", "noise", "seen", "violated"})
      .def_readonly("explained", &Evidence::explained)
      .def_readonly("misfit", &Evidence::misfit)
      .def_readonly("foreign", &Evidence::foreign)
      .def_readonly("residual", &Evidence::residual)
      .def_readonly("noise", &Evidence::noise)
      .def_readonly("seen", &Evidence::seen)
      .def_readonly("covered", &Evidence::covered)
      .def_readonly("violated", &Evidence::violated)
      .def_readonly("rough", &Evidence::rough)
      .def_readonly("smooth", &Evidence::smooth)
      .def_readonly("outlined", &Evidence::outlined)
      .def_readonly("firmness", &Evidence::firmness);
  record<Symmetry>(module, "Symmetry", {"axis", "order"})
      .def_property_readonly("point", [](const Symmetry& s) { return vectorArray(s.point); })
      .def_property_readonly("axis", [](const Symmetry& s) { return vectorArray(s.axis); })
      .def_readonly("order", &Symmetry::order);
  record<Recognition>(module, "Recognition", {"model", "probability"})
      .def_readonly("model", &Recognition::model)
      .def_readonly("metadata", &Recognition::metadata)
      .def_readonly("score", &Recognition::score)
      .def_readonly("probability", &Recognition::probability)
      .def_property_readonly("scan_from_model",
                             [](const Recognition& r) { return poseArray(r.scan_from_model); })
      .def_readonly("scale", &Recognition::scale)
      .def_readonly("evidence", &Recognition::evidence)
      .def_readonly("symmetries", &Recognition::symmetries);
  record<Substitute>(module, "Substitute", {"model", "dimensions", "largest_deviation"})
      .def_readonly("model", &Substitute::model)
      .def_readonly("metadata", &Substitute::metadata)
      .def_property_readonly("scan_from_model",
                             [](const Substitute& s) { return poseArray(s.scan_from_model); })
      .def_readonly("scale", &Substitute::scale)
      .def_property_readonly("dimensions",
                             [](const Substitute& s) { return vectorArray(s.dimensions); })
      .def_property_readonly("query_dimensions",
                             [](const Substitute& s) { return vectorArray(s.query_dimensions); })
      .def_readonly("deviation", &Substitute::deviation)
      .def_readonly("largest_deviation", &Substitute::largest_deviation);
  record<Identification>(module, "Identification", {"match", "ambiguous", "differs", "results"})
      .def_readonly("differs", &Identification::differs)
      .def_readonly("substitutes", &Identification::substitutes)
      .def_readonly("match", &Identification::match)
      .def_readonly("ambiguous", &Identification::ambiguous)
      .def_readonly("cut_short", &Identification::cut_short)
      .def_readonly("reason", &Identification::reason)
      .def_readonly("results", &Identification::results)
      .def_readonly("rivals", &Identification::rivals)
      .def_readonly("unit_ratio", &Identification::unit_ratio);
}

void bindDetections(py::module_& module) {
  record<Detection, Recognition>(module, "Detection", {"model", "probability", "rivals"})
      .def_property_readonly("indices", [](const Detection& d) { return vectorArray(d.indices); })
      .def_readonly("rivals", &Detection::rivals)
      .def_readonly("id", &Detection::id)
      .def_readonly("visible", &Detection::visible)
      .def_readonly("covered_by", &Detection::covered_by)
      .def_property_readonly("covariance", [](const Detection& d) {
        return py::array_t<double>({6, 6}, d.covariance.data());
      });
  record<Detections>(module, "Detections", {"results"})
      .def_readonly("results", &Detections::results)
      .def_readonly("reason", &Detections::reason)
      .def_readonly("cut_short", &Detections::cut_short);
}

void bindSearch(py::module_& module) {
  record<SearchResult>(module, "SearchResult", {"model", "score"})
      .def_readonly("model", &SearchResult::model)
      .def_readonly("metadata", &SearchResult::metadata)
      .def_readonly("score", &SearchResult::score)
      .def_readonly("verified", &SearchResult::verified);
  record<ClassResult>(module, "ClassResult", {"label", "score", "model"})
      .def_readonly("label", &ClassResult::label)
      .def_readonly("score", &ClassResult::score)
      .def_readonly("model", &ClassResult::model);
  record<Classification>(module, "Classification", {"match", "results"})
      .def_readonly("match", &Classification::match)
      .def_readonly("likeness", &Classification::likeness)
      .def_readonly("threshold", &Classification::threshold)
      .def_readonly("results", &Classification::results);
}

void bindMatching(py::module_& module) {
  record<Correspondence>(module, "Correspondence", {"first", "second", "score"})
      .def_property_readonly("first", [](const Correspondence& c) { return vectorArray(c.first); })
      .def_property_readonly("second",
                             [](const Correspondence& c) { return vectorArray(c.second); })
      .def_readonly("score", &Correspondence::score);
  record<Matching>(module, "Matching", {"second_from_first", "neighbours"})
      .def_readonly("correspondences", &Matching::correspondences)
      .def_property_readonly("second_from_first",
                             [](const Matching& m) { return poseArray(m.second_from_first); })
      .def_readonly("scale", &Matching::scale)
      .def_readonly("neighbours", &Matching::neighbours);
}

void bindUpkeep(py::module_& module) {
  record<ModelInfo>(module, "ModelInfo", {"name", "points", "triangles", "diameter"})
      .def_readonly("name", &ModelInfo::name)
      .def_readonly("source_path", &ModelInfo::source_path)
      .def_readonly("points", &ModelInfo::points)
      .def_readonly("triangles", &ModelInfo::triangles)
      .def_readonly("diameter", &ModelInfo::diameter)
      .def_readonly("unit", &ModelInfo::unit)
      .def_readonly("metadata", &ModelInfo::metadata);

  using Status = FileOutcome::Status;
  py::enum_<Status>(module, "FileStatus")
      .value("ADDED", Status::kAdded)
      .value("UPDATED", Status::kUpdated)
      .value("UNCHANGED", Status::kUnchanged)
      .value("SUPERSEDED", Status::kSuperseded)
      .value("PRUNED", Status::kPruned)
      .value("FAILED", Status::kFailed)
      .value("MOVED", Status::kMoved)
      .value("PASSED_OVER", Status::kPassedOver)
      .value("KEPT", Status::kKept);
  record<FileOutcome>(module, "FileOutcome", {"path", "status", "cause"})
      .def_readonly("path", &FileOutcome::path)
      .def_readonly("model", &FileOutcome::model)
      .def_readonly("status", &FileOutcome::status)
      .def_readonly("cause", &FileOutcome::cause)
      .def(py::pickle(
          [](const FileOutcome& f) { return std::tuple(f.path, f.model, f.status, f.cause); },
          [](const std::tuple<std::string, std::string, Status, std::string>& state) {
            const auto& [path, model, status, cause] = state;
            return FileOutcome{path, model, status, cause};
          }));
}

}  // namespace

void bindAnswers(py::module_& module) {
  bindIdentification(module);
  bindDetections(module);
  bindSearch(module);
  bindMatching(module);
  bindUpkeep(module);
}

}  // namespace shapeseek::python
