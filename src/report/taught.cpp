#include <shapeseek/report/answers.h>
#include <shapeseek/report/taught.h>
#include <shapeseek/report/text_table.h>

#include <algorithm>
#include <format>

#include "common/joined.h"

namespace shapeseek {

Json taughtJson(const std::string& name, const TaughtModel& taught) {
  const auto view_json = [](const TaughtView& view) {
    Json json = Json::object();
    json.add("query", view.name)
        .add("pose", view.scan_from_model ? poseJson(*view.scan_from_model) : Json());
    if (!view.scan_from_model)
      json.add("reason", view.reason);
    return json;
  };
  return Json::object()
      .add("model", name)
      .add("points", taught.model.points.size())
      .add("missing_sides", Json::array(taught.missing_sides))
      .add("views", Json::array(taught.views, view_json));
}

std::string taughtText(const std::string& name, const TaughtModel& taught) {
  const auto used = std::ranges::count(taught.views, "", &TaughtView::reason);
  std::string text =
      std::format("{}: stored, with {} points from {} of {} views\n  size {}\n", printable(name),
                  taught.model.points.size(), used, taught.views.size(),
                  joined(boundingBox(taught.model).sizes().eval(), " x ", "{:.3g}"));
  for (const TaughtView& view : taught.views) {
    if (!view.scan_from_model)
      text += std::format("  Left out {}: {}.\n", printable(view.name), view.reason);
  }
  if (!taught.missing_sides.empty())
    text += std::format("  Not seen, as it stands in the first view: {}.\n",
                        joined(taught.missing_sides, ", "));
  return text;
}

}  // namespace shapeseek
