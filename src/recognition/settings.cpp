#include "recognition/settings.h"

#include <shapeseek/identification/identifier.h>
#include <shapeseek/search/searcher.h>

namespace shapeseek {
namespace {

constexpr const char* kOwnMethod = "custom";

// A stock method of which a stage was swapped must not come back as the stock one.
std::string nameToRemember(const Method& method) {
  const std::string recipe = method.recipe();
  try {
    return makeMethod(method.name).recipe() == recipe ? method.name : kOwnMethod;
  } catch (const UsageError&) {
    return kOwnMethod;
  }
}

}  // namespace

Settings Settings::read(const Snapshot& view) {
  Settings settings;
  if (std::string name = view.setting("method"); !name.empty())
    settings.method = std::move(name);
  if (const std::string only = view.setting("only"); !only.empty())
    settings.tasks = only == kIdentifyTask ? Tasks::kIdentify : Tasks::kSearch;
  settings.keeps_training = !view.setting("keeps_training").empty();
  return settings;
}

void Settings::write(Writer& writer) const {
  const char* only = tasks == Tasks::kIdentify ? kIdentifyTask : kSearchTask;
  // Queries need the settings and the records to agree.
  if (const Settings old = read(*writer.view());
      (old.method != method || old.tasks != tasks) && !writer.view()->models().empty())
    writer.holdBack();
  writer.set("method", method);
  writer.set("only", tasks == Tasks::kBoth ? "" : only);
  writer.set("keeps_training", keeps_training ? "yes" : "");
}

void Settings::apply(const RecognizerOptions& options) {
  if (options.method)
    method = nameToRemember(*options.method);
  tasks = options.tasks.value_or(tasks);
}

std::optional<Method> Settings::resolveMethod(const std::optional<Method>& given) const {
  if (tasks == Tasks::kIdentify)
    return std::nullopt;
  return given || method == kOwnMethod ? given : makeMethod(method);
}

Derivations Settings::derivations(const std::optional<Method>& resolved) const {
  Derivations all;
  if (tasks != Tasks::kSearch)
    all.emplace(kIdentifyTask, identificationDerivation());
  if (resolved)
    all.emplace(kSearchTask, searchDerivation(*resolved));
  return all;
}

void throwMethodIsNeeded() {
  throw UsageError(
      "the database was indexed with a method of your own; pass it in RecognizerOptions::method");
}

}  // namespace shapeseek
