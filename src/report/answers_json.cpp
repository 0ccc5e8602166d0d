#include <shapeseek/report/answers.h>

namespace shapeseek {
namespace {

Json evidenceJson(const Evidence& evidence) {
  return Json::object()
      .add("explained", static_cast<float>(evidence.explained))
      .add("misfit", static_cast<float>(evidence.misfit))
      .add("foreign", static_cast<float>(evidence.foreign))
      .add("residual", static_cast<float>(evidence.residual))
      .add("noise", static_cast<float>(evidence.noise))
      .add("seen", static_cast<float>(evidence.seen))
      .add("covered", static_cast<float>(evidence.covered))
      .add("violated", static_cast<float>(evidence.violated))
      .add("rough", static_cast<float>(evidence.rough))
      .add("smooth", static_cast<float>(evidence.smooth))
      .add("outlined", static_cast<float>(evidence.outlined))
      .add("firmness", static_cast<float>(evidence.firmness));
}

Json symmetryJson(const Symmetry& symmetry) {
  return Json::object()
      .add("point", vectorJson(symmetry.point))
      .add("axis", vectorJson(symmetry.axis))
      .add("order", symmetry.order);
}

Json searchResultJson(const SearchResult& result) {
  Json json = Json::object();
  json.add("model", result.model).add("score", static_cast<float>(result.score));
  if (result.verified)
    json.add("verified", true);
  if (!result.metadata.empty())
    json.add("metadata", Json::object(result.metadata));
  return json;
}

Json substituteJson(const Substitute& substitute) {
  Json json = Json::object();
  json.add("model", substitute.model)
      .add("pose", poseJson(substitute.scan_from_model))
      .add("scale", substitute.scale)
      .add("dimensions", Json::array(substitute.dimensions.cast<float>().eval()))
      .add("query_dimensions", Json::array(substitute.query_dimensions.cast<float>().eval()))
      .add("deviation", static_cast<float>(substitute.deviation))
      .add("largest_deviation", static_cast<float>(substitute.largest_deviation));
  if (!substitute.metadata.empty())
    json.add("metadata", Json::object(substitute.metadata));
  return json;
}

}  // namespace

Json poseJson(const Pose& pose) { return Json::array(pose.matrix().reshaped<Eigen::RowMajor>()); }

Json vectorJson(const Eigen::Vector3d& vector) { return Json::array(vector); }

Json recognitionJson(const Recognition& result) {
  Json json = Json::object();
  json.add("model", result.model)
      .add("score", static_cast<float>(result.score))
      .add("probability", static_cast<float>(result.probability))
      .add("pose", result.scan_from_model ? poseJson(*result.scan_from_model) : Json())
      .add("scale", result.scale)
      .add("evidence", result.scan_from_model ? evidenceJson(result.evidence) : Json())
      .add("symmetries", Json::array(result.symmetries, symmetryJson));
  if (!result.metadata.empty())
    json.add("metadata", Json::object(result.metadata));
  return json;
}

Json identificationJson(const std::string& query, const Identification& answer,
                        std::optional<double> scan_unit) {
  Json json = Json::object();
  json.add("query", query)
      .add("match", answer.match)
      .add("ambiguous", answer.ambiguous)
      .add("differs", answer.differs);
  if (!answer.reason.empty())
    json.add("reason", answer.reason);
  if (answer.cut_short)
    json.add("cut_short", true);
  if (answer.unit_ratio)
    json.add("unit_ratio", answer.unit_ratio).add("hint", unitHint(*answer.unit_ratio, scan_unit));
  if (!answer.substitutes.empty())
    json.add("substitutes", Json::array(answer.substitutes, substituteJson));
  return json.add("results", Json::array(answer.results, recognitionJson));
}

Json substitutesJson(const std::string& query, const std::vector<Substitute>& substitutes) {
  return Json::object()
      .add("query", query)
      .add("results", Json::array(substitutes, substituteJson));
}

Json searchJson(const std::string& query, const SearchAnswer& answer) {
  return Json::object()
      .add("query", query)
      .add("results", Json::array(answer.results, searchResultJson));
}

Json modelJson(const ModelInfo& model) {
  return Json::object()
      .add("model", model.name)
      .add("points", model.points)
      .add("triangles", model.triangles)
      .add("diameter", static_cast<float>(model.diameter))
      .add("unit", model.unit)
      .add("source", model.source_path)
      .add("hash", model.source_hash)
      .add("metadata", Json::object(model.metadata));
}

}  // namespace shapeseek
