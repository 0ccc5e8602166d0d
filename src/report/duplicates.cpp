#include <shapeseek/report/answers.h>
#include <shapeseek/report/duplicates.h>
#include <shapeseek/report/text_table.h>

namespace shapeseek {

Json duplicatesJson(const DuplicateGroup& group) {
  return Json::object().add("models", Json::array(group, modelJson));
}

std::string duplicatesText(const std::vector<DuplicateGroup>& groups) {
  TextTable table({"group", "model", "triangles", "metadata"});
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const ModelInfo& model : groups[i]) {
      table.addRow({std::to_string(i + 1), model.name, std::to_string(model.triangles),
                    metadataText(model.metadata)});
    }
  }
  return groups.empty() ? "no duplicates\n" : table.text();
}

}  // namespace shapeseek
