#include "bindings.h"

#include <shapeseek/indexing/model_filter.h>
#include <shapeseek/ingest/ingest.h>
#include <shapeseek/recognition/shards.h>
#include <shapeseek/search/duplicate_finder.h>
#include <shapeseek/search/matcher.h>

#include <pybind11/functional.h>

namespace shapeseek::python {
namespace {

using File = std::filesystem::path;

std::unique_ptr<Recognizer> makeRecognizer(const std::optional<File>& path,
                                           const std::optional<std::string>& method,
                                           unsigned threads, Progress progress) {
  RecognizerOptions options;
  if (method)
    options.method = makeMethod(*method);
  options.threads = threads;
  options.progress = [report = std::move(progress)](auto phase, auto done, auto total) {
    if (isExiting())
      throw Error("Python is exiting");
    const py::gil_scoped_acquire acquired;
    if (PyErr_CheckSignals() != 0)  // So that Ctrl-C stops indexing.
      throw py::error_already_set();
    if (report)
      report(phase, done, total);
  };
  return std::make_unique<Recognizer>(path ? Database(*path) : Database(), std::move(options));
}

Identification identify(const Recognizer& recognizer, const py::object& scan, std::size_t top,
                        const std::optional<Names>& among, const Metadata& where, bool any_scale,
                        const std::optional<std::pair<std::string, Doubles>>& guess,
                        std::optional<double> time_budget, double min_probability) {
  IdentifyOptions options;
  options.top = top;
  options.any_scale = any_scale;
  options.time_budget = time_budget;
  options.min_probability = min_probability;
  if (guess)
    options.guess = {guess->first, asPose(guess->second)};
  return withoutGil([&, shape = asShape(scan)] {
    options.filter = filterOf(recognizer, among, where);
    return recognizer.identify(*shape, options);
  });
}

Inspection inspectScan(const Recognizer& recognizer, const py::object& scan,
                       const std::optional<std::string>& model, std::optional<double> tolerance,
                       double min_scanned, const std::optional<Names>& among,
                       const Metadata& where) {
  InspectOptions options;
  options.model = model;
  options.tolerance = tolerance;
  options.min_scanned = min_scanned;
  return withoutGil([&, shape = asShape(scan)] {
    options.filter = filterOf(recognizer, among, where);
    return recognizer.inspect(*shape, options);
  });
}

std::vector<Substitute> substitutes(const Recognizer& recognizer, const py::object& query,
                                    std::size_t top, const std::optional<Names>& among,
                                    const Metadata& where) {
  return withoutGil([&, shape = asShape(query)] {
    return recognizer.substitutes(*shape, top, filterOf(recognizer, among, where));
  });
}

Recognition measure(const Recognizer& recognizer, const py::object& scan, const std::string& model,
                    const Doubles& scan_from_model) {
  return withoutGil([&, shape = asShape(scan), pose = asPose(scan_from_model)] {
    return recognizer.measure(*shape, {model, pose});
  });
}

Detections detect(const Recognizer& recognizer, const py::object& scene,
                  const std::optional<Names>& among, const Metadata& where,
                  std::optional<double> time_budget, double min_probability,
                  const std::string& order) {
  DetectOptions options;
  options.order = detectionOrderNamed(order);
  options.time_budget = time_budget;
  options.min_probability = min_probability;
  return withoutGil([&, shape = asShape(scene)] {
    options.filter = filterOf(recognizer, among, where);
    return recognizer.detect(*shape, options);
  });
}

std::vector<SearchResult> search(const Recognizer& recognizer, const py::object& query,
                                 std::size_t top, const std::optional<Names>& among,
                                 const Metadata& where, Names wanted, Names unwanted) {
  SearchOptions options;
  options.top = top;
  options.wanted = std::move(wanted);
  options.unwanted = std::move(unwanted);
  const bool is_name = py::isinstance<py::str>(query);
  const std::string name = is_name ? query.cast<std::string>() : "";
  return withoutGil([&, shape = is_name ? nullptr : asShape(query)] {
    options.filter = filterOf(recognizer, among, where);
    return (shape ? recognizer.search(*shape, options) : recognizer.search(name, options)).results;
  });
}

std::vector<DuplicateGroup> duplicates(const Recognizer& recognizer,
                                       const std::optional<Names>& among, const Metadata& where) {
  DuplicateOptions options;
  options.filter = filterOf(recognizer, among, where);
  options.progress = recognizer.options().progress;
  std::vector<DuplicateGroup> groups;
  withThreads(recognizer.options().threads,
              [&] { groups = DuplicateFinder(recognizer.cascades()->searcher()).find(options); });
  return groups;
}

Matching match(const Recognizer& recognizer, const py::object& first, const py::object& second) {
  Matching answer;
  withoutGil([&, one = asShape(first), other = asShape(second)] {
    withThreads(recognizer.options().threads,
                [&] { answer = Matcher(recognizer.cascades()->searcher()).match(*one, *other); });
  });
  return answer;
}

void addModels(Recognizer& recognizer, const std::map<std::string, py::object>& shapes,
               bool replace) {
  std::vector<NewModel> models;
  models.reserve(shapes.size());
  for (const auto& [name, shape] : shapes)
    models.push_back({name, *asShape(shape)});
  withoutGil([&] { recognizer.addModels(models, replace); });
}

void addModel(Recognizer& recognizer, const std::string& name, const py::object& model,
              const Metadata& metadata, bool replace) {
  withoutGil([&, shape = asShape(model)] {
    replace ? recognizer.replaceModel(name, *shape, metadata)
            : recognizer.addModel(name, *shape, metadata);
  });
}

// For paths, or for the sources that find_sources() gave.
template <typename Input>
std::vector<FileOutcome> indexFiles(Recognizer& recognizer, const std::vector<Input>& inputs,
                                    const UnitArgument& unit, const std::optional<File>& metadata,
                                    const std::optional<File>& like, bool parts, bool replace,
                                    bool prune, const Names& exclude,
                                    const std::optional<File>& library, bool reread) {
  IngestOptions options;
  options.reread = reread;
  if (library)
    options.library = Database(*library).snapshot();
  options.excluded = exclude;
  options.unit = asUnit(unit);
  options.parts = parts;
  options.replace = replace;
  options.prune = prune;
  if (metadata)
    options.metadata = readMetadataTable(*metadata);
  if (like)
    options.like = Recognizer(*like).cascades()->collection();
  if constexpr (std::is_same_v<Input, Source>)
    return ingestSources(recognizer, {inputs, {}}, options).files;
  else
    return ingest(recognizer, inputs, options).files;
}

Names merge(Recognizer& recognizer, const std::vector<File>& parts, bool replace) {
  Names refused;
  const std::vector<Rejection> rejections = recognizer.edit([&](Writer& writer) {
    for (const File& part : parts) {
      const MergeReport report =
          mergeInto(writer, *Database(part).snapshot(), replace, recognizer.options().progress);
      refused.insert(refused.end(), report.conflicts.begin(), report.conflicts.end());
    }
  });
  for (const Rejection& rejection : rejections)
    refused.push_back(rejection.model);
  return refused;
}

template <typename Input>
void bindIndex(py::class_<Recognizer>& recognizer) {
  const auto none = py::none();
  recognizer.def("index", indexFiles<Input>, "paths"_a, py::kw_only(), "unit"_a = none,
                 "metadata"_a = none, "like"_a = none, "parts"_a = false, "replace"_a = false,
                 "prune"_a = false, "exclude"_a = Names(), "library"_a = none, "reread"_a = false,
                 ReleaseGil(), "Indexes files and folders, and says what became of each file.");
}

}  // namespace

ModelFilter filterOf(const Recognizer& recognizer, const std::optional<Names>& among,
                     const Metadata& where) {
  if (!among && where.empty())
    return {};
  if (among && among->empty())
    throw UsageError("among is empty, so no model could be the answer");
  ModelCriteria criteria;
  if (among)
    criteria.names.insert(among->begin(), among->end());
  for (const auto& [key, value] : where)
    criteria.metadata[key].insert(value);
  return makeFilter(criteria, recognizer.cascades()->collection()->models());
}

void bindRecognizer(py::module_& module) {
  const auto none = py::none();
  py::class_<Recognizer> recognizer(
      module, "Recognizer", "Stores complete models, in a file or in memory, and finds them.");
  recognizer
      .def(py::init(&makeRecognizer), "path"_a = none, py::kw_only(), "method"_a = none,
           "threads"_a = 0, "progress"_a = none)
      .def("identify", identify, "scan"_a, py::kw_only(), "top"_a = IdentifyOptions().top,
           "among"_a = none, "where"_a = Metadata(), "any_scale"_a = false, "guess"_a = none,
           "time_budget"_a = none, "min_probability"_a = kMatchProbability,
           "Which stored model a scan shows, and where; or none.")
      .def("inspect", inspectScan, "scan"_a, py::kw_only(), "model"_a = none, "tolerance"_a = none,
           "min_scanned"_a = InspectOptions().min_scanned, "among"_a = none, "where"_a = Metadata(),
           "Identifies a part, and measures how it deviates from its model.")
      .def("substitutes", substitutes, "query"_a, py::kw_only(), "top"_a = SearchOptions().top,
           "among"_a = none, "where"_a = Metadata(),
           "The stored models that come nearest to a shape at true size.")
      .def("measure", measure, "scan"_a, "model"_a, "scan_from_model"_a,
           "The evidence and the probability of a pose from any source, which is not refined.")
      .def("detect", detect, "scene"_a, py::kw_only(), "among"_a = none, "where"_a = Metadata(),
           "time_budget"_a = none, "min_probability"_a = kDetectionProbability,
           "order"_a = "probability",
           "Every stored model in a cluttered scene, with its pose and its points.")
      .def("search", search, "query"_a, py::kw_only(), "top"_a = SearchOptions().top,
           "among"_a = none, "where"_a = Metadata(), "wanted"_a = Names(), "unwanted"_a = Names(),
           "The stored models of the same kind as a shape, or as the stored model of this name.")
      .def("duplicates", duplicates, py::kw_only(), "among"_a = none, "where"_a = Metadata(),
           ReleaseGil(), "Groups of stored models that are the same part.")
      .def("match", match, "first"_a, "second"_a,
           "Corresponding points of two shapes, made denser through the stored models.")
      .def("add_model", addModel, "name"_a, "model"_a, py::kw_only(), "metadata"_a = Metadata(),
           "replace"_a = false, "Stores a complete model.")
      .def("add_models", addModels, "models"_a, py::kw_only(), "replace"_a = false,
           "Stores many models by name, all or none, and faster than one by one.")
      .def("follow_moves", followMovedFiles, "sources"_a, ReleaseGil(),
           "Renames the models of the files that have been renamed or moved.")
      .def("remove_models", &Recognizer::removeModels, "names"_a, ReleaseGil())
      .def("set_metadata", &Recognizer::setMetadata, "name"_a, "metadata"_a, ReleaseGil())
      .def("merge", merge, "parts"_a, py::kw_only(), "replace"_a = false, ReleaseGil(),
           "Copies the models of other databases, and returns the names that were refused.")
      .def("models", &Recognizer::models, ReleaseGil())
      .def("model", &Recognizer::model, "name"_a, ReleaseGil(), "A stored model, complete.")
      .def("refresh", &Recognizer::refresh, ReleaseGil(), "Takes up what others have committed.");
  bindIndex<File>(recognizer);
  bindIndex<Source>(recognizer);
}

}  // namespace shapeseek::python
