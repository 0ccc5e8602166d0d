#include "label_arguments.h"

#include <shapeseek/io/label_file.h>

#include <algorithm>
#include <format>

namespace shapeseek::cli {

void LabelsArgument::declare(Parser& parser) {
  parser.option("--labels", "FILE", path,
                "A table with the columns 'model' and 'class', or a Princeton .cla file (default: "
                "the models' metadata 'class', or else their folders)");
}

Labels LabelsArgument::read(const Collection& models, Console& console) const {
  const std::vector<ModelInfo>& stored = models.models();
  Labels labels = path ? readLabels(*path, stored) : storedLabels(stored);
  const std::size_t labelled =
      std::count_if(stored.begin(), stored.end(),
                    [&](const ModelInfo& model) { return labels.count(model.name) > 0; });
  if (labelled == 0 && path)
    throw InputError(*path + ": no row gives a class to a stored model; `list` shows their names");
  if (labelled == 0)
    throw UsageError("the models have no metadata 'class' and lie in no folders; give --labels");
  if (labelled < labels.size())
    console.note(
        std::format("{}: {} of its models are not stored", *path, labels.size() - labelled));
  return labels;
}

}  // namespace shapeseek::cli
