#include <shapeseek/identification/detector.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/search/searcher.h>
#include <shapeseek/storage/geometry_codec.h>

#include "common/fork.h"
#include "recognition/upkeep.h"

#include <set>
#include <utility>

namespace shapeseek {
namespace {

PackedModel packNamedModel(const std::string& name, const Shape& shape, const Metadata& metadata) {
  try {
    return packModel(name, shape, metadata);
  } catch (const InputError& error) {
    throw InputError("model '" + name + "': " + error.what());
  }
}

// What `job` returns, with its loops on at most `threads` threads.
template <typename Job>
auto resultWithThreads(unsigned threads, const Job& job) {
  decltype(job()) result;
  withThreads(threads, [&] { result = job(); });
  return result;
}

template <typename Answer>
Answer withoutModels() {
  Answer answer;
  answer.reason = "The database holds no model yet: add the objects' models first.";
  return answer;
}

}  // namespace

struct Recognizer::State {
  unsigned fork_depth = forkDepth();
  std::mutex edit_mutex;
  std::mutex view_mutex;  // Guards the next two.
  Snapshot::ConstPtr snapshot;
  Cascades::ConstPtr cascades;
};

Recognizer::Recognizer() = default;

Recognizer::Recognizer(const std::filesystem::path& path, RecognizerOptions options)
    : Recognizer(Database(path), std::move(options)) {}

Recognizer::Recognizer(Database database, RecognizerOptions options)
    : database_(std::move(database)), options_(std::move(options)) {
  if (options_.method)
    options_.method
        ->recipe();  // Refuses stages that make no sense together, before any file exists.
}

Recognizer::~Recognizer() {
  if (const State* own = state_; own != nullptr && own->fork_depth == forkDepth())
    delete own;
}

// A forked child abandons its parent's, which another thread may have been changing.
Recognizer::State& Recognizer::state() const {
  State* present = state_;
  if (present != nullptr && present->fork_depth == forkDepth())
    return *present;
  auto fresh = std::make_unique<State>();
  return state_.compare_exchange_strong(present, fresh.get()) ? *fresh.release() : *present;
}

Identification Recognizer::identify(const Shape& scan, const IdentifyOptions& options) const {
  const Cascades::ConstPtr now = cascades();
  if (now->collection()->models().empty())
    return withoutModels<Identification>();
  return resultWithThreads(options_.threads,
                           [&] { return now->identifier()->identify(scan, options); });
}

Inspection Recognizer::inspect(const Shape& scan, const InspectOptions& options) const {
  return resultWithThreads(options_.threads, [&] {
    return shapeseek::inspect(*cascades()->identifier(), scan, options);
  });
}

std::vector<Substitute> Recognizer::substitutes(const Shape& shape, std::size_t top,
                                                const ModelFilter& filter) const {
  return resultWithThreads(
      options_.threads, [&] { return cascades()->identifier()->substitutes(shape, top, filter); });
}

Recognition Recognizer::measure(const Shape& scan, const PoseGuess& placed) const {
  return resultWithThreads(options_.threads,
                           [&] { return cascades()->identifier()->measure(scan, placed); });
}

Detections Recognizer::detect(const Shape& scene, const DetectOptions& options) const {
  const Cascades::ConstPtr now = cascades();
  if (now->collection()->models().empty())
    return withoutModels<Detections>();
  return resultWithThreads(options_.threads,
                           [&] { return Detector(now->identifier()).detect(scene, options); });
}

SearchAnswer Recognizer::search(const Shape& shape, const SearchOptions& options) const {
  const Cascades::ConstPtr now = cascades();
  if (now->collection()->models().empty())
    return {};
  return resultWithThreads(options_.threads,
                           [&] { return now->searcher()->search(shape, options); });
}

SearchAnswer Recognizer::search(const std::string& model, const SearchOptions& options) const {
  return resultWithThreads(options_.threads,
                           [&] { return cascades()->searcher()->search(model, options); });
}

void Recognizer::addModel(const std::string& name, const Shape& shape, const Metadata& metadata) {
  withThreads(options_.threads, [&] { store({packNamedModel(name, shape, metadata)}, false); });
}

void Recognizer::replaceModel(const std::string& name, const Shape& shape,
                              const Metadata& metadata) {
  withThreads(options_.threads, [&] { store({packNamedModel(name, shape, metadata)}, true); });
}

void Recognizer::addModels(const std::vector<NewModel>& models, bool replace) {
  std::set<std::string_view> names;
  for (const NewModel& model : models) {
    if (!names.insert(model.name).second)
      throw UsageError("two of the models are named '" + model.name + "'");
  }
  std::vector<PackedModel> packed(models.size());
  withThreads(options_.threads, [&] {
    parallelFor(models.size(), [&](std::size_t i) {
      packed[i] = packNamedModel(models[i].name, models[i].shape, models[i].metadata);
    });
  });
  store(std::move(packed), replace);
}

void Recognizer::store(std::vector<PackedModel> models, bool replace) {
  const std::vector<Rejection> rejections = edit([&](Writer& writer) {
    const Snapshot::ConstPtr view = writer.view();
    std::vector<PackedModel> added;
    std::vector<ModelInfo> amended;
    for (PackedModel& model : models) {
      const ModelInfo* namesake = view->find(model.info.name);
      const Bytes stored = namesake != nullptr ? view->packedGeometry(namesake->id) : Bytes();
      if (namesake != nullptr && withoutPaint(stored) == withoutPaint(model.geometry)) {
        Metadata metadata = model.info.metadata.empty() ? namesake->metadata : model.info.metadata;
        if (!addsNothing(model.geometry, stored))
          added.emplace_back(std::move(model)).info.metadata = std::move(metadata);
        else if (metadata != namesake->metadata)
          amended.emplace_back(*namesake).metadata = std::move(metadata);
      } else if (namesake != nullptr && !replace) {
        throw UsageError("another shape is named '" + model.info.name +
                         "'; choose another name, or replace it");
      } else {
        added.push_back(std::move(model));
      }
    }
    writer.amend(amended);
    writer.add(added);
  });
  if (!rejections.empty())
    throw InputError("model '" + rejections[0].model + "': " + rejections[0].cause);
}

void Recognizer::removeModels(const std::vector<std::string>& names) {
  editExisting([&](Writer& writer) {
    for (const std::string& name : names)
      writer.view()->at(name);
    writer.remove(names);
  });
}

void Recognizer::setMetadata(const std::string& name, Metadata metadata) {
  editExisting([&](Writer& writer) {
    ModelInfo model = writer.view()->at(name);
    model.metadata = std::move(metadata);
    writer.amend({model});
  });
}

void Recognizer::editExisting(const std::function<void(Writer&)>& change) {
  database_.revision();  // Throws where a writer would create the file.
  edit(change);
}

std::vector<Rejection> Recognizer::edit(const std::function<void(Writer&)>& change) {
  const std::lock_guard lock(state().edit_mutex);
  std::vector<Rejection> rejections;
  try {
    withThreads(options_.threads, [&] {
      Writer writer = awaitWriter(database_, options_);
      configureIndex(writer, options_);
      change(writer);
      rejections = completeIndex(writer, options_);
      writer.publish();
    });
  } catch (...) {
    forget();  // Part of the change may have been committed.
    throw;
  }
  forget();
  return rejections;
}

std::vector<ModelInfo> Recognizer::models() const {
  const Snapshot::ConstPtr view = snapshot();
  std::vector<ModelInfo> all;
  for (const ModelInfo* model : view->byName())
    all.push_back(*model);
  return all;
}

Shape Recognizer::model(const std::string& name) const { return snapshot()->shapeOf(name); }

Shape Recognizer::modelCloud(const std::string& name, std::size_t samples) const {
  Shape shape = model(name);
  if (!shape.isMesh())
    return shape;
  const std::optional<double> unit = std::exchange(shape.unit, std::nullopt);
  Surface surface =
      resultWithThreads(options_.threads, [&] { return makeSurface(shape, {samples}); });
  Shape cloud;
  cloud.points = std::move(surface.points);
  cloud.normals = std::move(surface.normals);
  cloud.origin = surface.shape->origin;
  cloud.unit = unit;
  return cloud;
}

bool Recognizer::refresh() {
  const std::int64_t revision = database_.revision();
  State& now = state();
  const std::lock_guard lock(now.view_mutex);
  if (!now.snapshot || now.snapshot->revision() == revision)
    return false;
  now.snapshot.reset();
  now.cascades.reset();
  return true;
}

Cascades::ConstPtr Recognizer::cascades() const {
  State& now = state();
  const std::lock_guard lock(now.view_mutex);
  if (!now.cascades) {
    if (!now.snapshot)
      now.snapshot = database_.snapshot();
    withThreads(options_.threads,
                [&] { now.cascades = openCascades(database_, now.snapshot, options_); });
  }
  return now.cascades;
}

Snapshot::ConstPtr Recognizer::snapshot() const {
  State& now = state();
  const std::lock_guard lock(now.view_mutex);
  if (!now.snapshot)
    now.snapshot = database_.snapshot();
  return now.snapshot;
}

void Recognizer::forget() {
  State& now = state();
  const std::lock_guard lock(now.view_mutex);
  now.snapshot.reset();
  now.cascades.reset();
}

}  // namespace shapeseek
