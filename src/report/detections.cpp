#include <shapeseek/report/answers.h>
#include <shapeseek/report/detections.h>
#include <shapeseek/report/text_table.h>

#include <format>
#include <ranges>

#include "common/joined.h"

namespace shapeseek {

Json detectionsJson(const std::string& query, const Detections& answer, bool with_indices) {
  const auto object_json = [&](const Detection& object) {
    Json json = recognitionJson(object);
    if (object.id)
      json.add("id", *object.id);
    json.add("rivals", Json::array(object.rivals, recognitionJson))
        .add("points", object.indices.size())
        .add("visible", object.visible)
        .add("covered_by", Json::array(object.covered_by))
        .add("covariance", Json::array(object.covariance));
    if (with_indices)
      json.add("indices", Json::array(object.indices));
    return json;
  };
  Json json = Json::object();
  json.add("query", query);
  if (!answer.reason.empty())
    json.add("reason", answer.reason);
  if (answer.cut_short)
    json.add("cut_short", true);
  return json.add("results", Json::array(answer.results, object_json));
}

std::string detectionsText(const std::string& query, const Detections& answer) {
  const std::size_t count = answer.results.size();
  std::string text = std::format("{}: {} object{}{}\n", printable(query), count,
                                 count == 1 ? "" : "s", answer.cut_short ? ", cut short" : "");
  if (!answer.reason.empty())
    text += "  " + printable(answer.reason) + '\n';
  std::vector<Recognition> rows;
  for (const Detection& object : answer.results) {
    rows.push_back(object);
    if (object.id)
      rows.back().model += std::format(" #{}", *object.id);
    for (const Recognition& rival : object.rivals)
      rows.emplace_back(rival).model = "  or " + rival.model;
  }
  text += recognitionsText(rows);
  for (const auto& [i, object] : std::views::enumerate(answer.results)) {
    const auto numbers =
        object.covered_by | std::views::transform([](std::size_t j) { return j + 1; });
    if (!numbers.empty()) {
      text += std::format("  Object {} is {:.0f}% visible, and lies under {}.\n", i + 1,
                          100 * object.visible, joined(numbers, ", "));
    }
  }
  return text;
}

std::vector<BopPose> toBopPoses(const std::string& query, const Detections& answer,
                                double scene_unit, double seconds) {
  const auto [scene, image] = bopSceneAndImage(query);
  std::vector<BopPose> poses;
  for (const Detection& object : answer.results) {
    poses.push_back(
        {scene, image, bopId(object.model), object.probability, *object.scan_from_model, seconds});
    poses.back().camera_from_model.translation() *= 1000 * scene_unit;
  }
  return poses;
}

}  // namespace shapeseek
