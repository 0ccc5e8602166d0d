#include "questions.h"

#include "method_arguments.h"

#include <shapeseek/identification/identifier.h>

namespace shapeseek::cli {

void IdentifyArguments::declare(Parser& parser) {
  declareTop(parser, options_.top);
  declareMinProbability(parser, options_.min_probability, "Call the first result a match");
  parser.flag("--any-scale", options_.any_scale, "Find the size too, as photogrammetry needs");
  filter_.declare(parser);
  parser.option("--guess", "NAME", guessed_model_, "The model that --pose places; tried first");
  parser.option("--pose", "NUMBERS", "A rough pose to refine: 12 or 16 numbers, row by row",
                [this](const std::string& text) { guessed_pose_ = parsePose(text); });
  parser.option("--time-budget", "SECONDS", options_.time_budget,
                "For each scan; then answer with the best so far");
  parser.option("--substitutes", "K", options_.substitutes,
                "How many of the nearest models to offer if there is no match (default 3)");
}

IdentifyOptions IdentifyArguments::options(const Snapshot& models) const {
  if (guessed_model_.has_value() != guessed_pose_.has_value())
    throw UsageError("--guess and --pose go together");
  IdentifyOptions options = options_;
  options.filter = filter_.filter(models);
  if (guessed_model_ && guessed_pose_)
    options.guess = {models.at(*guessed_model_).name, *guessed_pose_};
  return options;
}

void InspectArguments::declare(Parser& parser) {
  parser.option("--model", "NAME", options_.model, "Measure against this model, with no search");
  parser.option("--tolerance", "LENGTH", options_.tolerance,
                "In the scan's unit (default: four times its noise)");
  parser.option("--min-scanned", "SHARE", options_.min_scanned,
                "Of the model's surface, for a pass (default 0.95)");
  declareTop(parser, options_.top);
  declareMinProbability(parser, options_.min_probability, "Call the first result a match");
  filter_.declare(parser);
}

InspectOptions InspectArguments::options(const Snapshot& models) const {
  InspectOptions options = options_;
  options.filter = filter_.filter(models);
  if (options.model)
    options.model = models.at(*options.model).name;
  return options;
}

void DetectArguments::declare(Parser& parser) {
  parser.option("--top", "K", top_, "The most objects to list (default: all)");
  declareMinProbability(parser, options_.min_probability, "List an object");
  parser.option("--order", "ORDER",
                "Of the objects: probability (the default), or pick for a free, topmost one first",
                [this](const std::string& name) { options_.order = detectionOrderNamed(name); });
  filter_.declare(parser);
  parser.option("--time-budget", "SECONDS", options_.time_budget,
                "For each scene; then answer with what was found");
  parser.flag("--indices", with_indices, "List each object's points in the JSON");
}

DetectOptions DetectArguments::options(const Snapshot& models) const {
  if (top_ == 0)
    throw UsageError("--top must be at least 1");
  DetectOptions options = options_;
  options.filter = filter_.filter(models);
  return options;
}

void DetectArguments::shorten(Detections& answer) const {
  answer.results.resize(std::min(answer.results.size(), top_));
}

void SearchArguments::declare(Parser& parser) {
  declareTop(parser, options_.top);
  filter_.declare(parser);
  parser.option("--wanted", "NAME,...", wanted_, "Stored models that are of the right kind");
  parser.option("--unwanted", "NAME,...", unwanted_, "Stored models that are of a wrong kind");
  parser.flag("--true-size", is_true_size,
              "Find substitutes: the nearest models after alignment, with their dimensions");
  declareCascade(parser, options_);
}

SearchOptions SearchArguments::options(const Snapshot& models) const {
  if (is_true_size && !(wanted_.empty() && unwanted_.empty()))
    throw UsageError("--wanted and --unwanted do not go with --true-size; narrow it by --where");
  SearchOptions options = options_;
  options.filter = filter_.filter(models);
  options.wanted = splitNames(wanted_, models);
  options.unwanted = splitNames(unwanted_, models);
  return options;
}

std::vector<Substitute> substitutesFor(const Shape& shape, const std::string& own_name,
                                       const SearchOptions& options, const Cascades& cascades) {
  return cascades.identifier()->substitutes(shape, options.top, [&](const ModelInfo& model) {
    return model.name != own_name && (!options.filter || options.filter(model));
  });
}

}  // namespace shapeseek::cli
