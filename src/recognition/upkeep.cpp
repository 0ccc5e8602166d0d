#include "recognition/upkeep.h"

#include <shapeseek/recognition/searcher.h>

#include "recognition/settings.h"

#include <limits>

namespace shapeseek {
namespace {

std::optional<Method> requireMethod(const Settings& settings, const RecognizerOptions& options) {
  std::optional<Method> method = settings.resolveMethod(options.method);
  if (!method && settings.tasks != Tasks::kIdentify)
    throwMethodIsNeeded();
  return method;
}

bool hasRecipes(const Snapshot& view, const Derivations& derivations) {
  return std::all_of(derivations.begin(), derivations.end(), [&](const auto& entry) {
    const Training* training = view.inForce(entry.first);
    return training != nullptr && training->recipe == entry.second->recipe();
  });
}

bool canAnswer(const Snapshot& view, const Derivations& derivations) {
  return view.stored().empty() || (!view.models().empty() && hasRecipes(view, derivations));
}

bool isFinished(const Snapshot& view) {
  const std::vector<Training>& trainings = view.trainings();
  return view.stored().empty() ||
         (view.waiting() == 0 && std::all_of(trainings.begin(), trainings.end(),
                                             [](const Training& each) { return each.related; }));
}

// A query that can be answered without it neither waits for another writer nor fails.
void completeInPlace(const Database& database, const RecognizerOptions& options, bool is_needed) {
  try {
    Writer writer(database, is_needed ? options.patience : 0);
    completeIndex(writer, options);
  } catch (const DatabaseError&) {
    if (is_needed)
      throw;
  }
}

Snapshot::ConstPtr completeInMemory(const Database& database, const RecognizerOptions& options) {
  Writer writer(database.copyInMemory());
  completeIndex(writer, options);
  return writer.view();  // Nothing else can reach the copy, so this view stays still.
}

}  // namespace

void configureIndex(Writer& writer, const RecognizerOptions& options) {
  Settings settings = Settings::read(*writer.view());
  settings.apply(options);
  requireMethod(settings, options);
  settings.write(writer);
}

std::vector<Rejection> completeIndex(Writer& writer, const RecognizerOptions& options) {
  const Settings settings = Settings::read(*writer.view());
  IndexerOptions indexing;
  indexing.progress = options.progress;
  if (settings.keeps_training)
    indexing.retraining_share = std::numeric_limits<double>::infinity();
  return updateIndex(writer, settings.derivations(requireMethod(settings, options)), indexing);
}

Cascades::ConstPtr openCascades(const Database& database, Snapshot::ConstPtr& snapshot,
                                const RecognizerOptions& options) {
  const Settings settings = Settings::read(*snapshot);
  std::optional<Method> method = settings.resolveMethod(options.method);
  const Derivations derivations = settings.derivations(method);
  const bool is_needed = !canAnswer(*snapshot, derivations);

  // A query never changes a database's method, and cannot complete what it has no method for.
  const Training* search = snapshot->newest(kSearchTask);
  const bool is_own_method =
      !options.method || search == nullptr ||
      hasRecipes(*snapshot, {{kSearchTask, searchDerivation(*options.method)}});
  const bool has_method = method || settings.tasks == Tasks::kIdentify;
  if ((is_needed || !isFinished(*snapshot)) && is_own_method && has_method &&
      database.isWritable()) {
    snapshot.reset();  // An open snapshot keeps the log from being folded into the file.
    completeInPlace(database, options, is_needed);
    snapshot = database.snapshot();
  }
  return std::make_shared<Cascades>(
      canAnswer(*snapshot, derivations) ? snapshot : completeInMemory(database, options),
      std::move(method));
}

}  // namespace shapeseek
