#include "ingest/library_unit.h"

#include <shapeseek/common/error.h>

#include <algorithm>

#include "io/format_traits.h"

namespace shapeseek {

LibraryUnit::LibraryUnit(const Snapshot& view) {
  const std::vector<ModelInfo>& models = view.stored();
  has_other_units_ = std::ranges::any_of(
      models, [](const ModelInfo& model) { return model.unit.value_or(1) != 1; });
  if (!models.empty() && std::ranges::all_of(models, [&](const ModelInfo& model) {
        return model.unit == models[0].unit && !model.source_path.empty() &&
               !io::traitsOf(model.source_path).states_unit;
      }))
    shared_ = models[0].unit;
}

std::optional<double> LibraryUnit::ofNewFile() const {
  if (!shared_ && has_other_units_) {
    throw InputError(
        "it states no unit, and the library has other units than metres; give --unit, such as "
        "--unit mm or --unit m");
  }
  return shared_;
}

}  // namespace shapeseek
