#include "recognition/upkeep.h"

#include <shapeseek/search/searcher.h>

#include "recognition/settings.h"

#include <algorithm>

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

// Whether no model has ever been ready, so that to a query the database is still empty.
bool isBeingBegun(const Snapshot& view) {
  const std::vector<Training>& trainings = view.trainings();
  return std::all_of(trainings.begin(), trainings.end(),
                     [](const Training& each) { return each.encoded_through == 0; });
}

// A query waits for another writer, or fails, only if it has no other way to an answer.
// Returns false if it leaves the work to another writer.
bool completeInPlace(const Database& database, const RecognizerOptions& options, bool is_needed,
                     bool waits) {
  try {
    Writer writer = waits ? awaitWriter(database, options) : Writer(database);
    completeIndex(writer, options);
  } catch (const BusyError&) {
    if (waits)
      throw;
    return false;
  } catch (const DatabaseError&) {
    if (is_needed)
      throw;
  }
  return true;
}

Snapshot::ConstPtr completeInMemory(const Database& database, const RecognizerOptions& options) {
  Writer writer(database.copyInMemory());
  completeIndex(writer, options);
  return writer.view();  // Nothing else can reach the copy, so this view stays still.
}

}  // namespace

Writer awaitWriter(const Database& database, const RecognizerOptions& options) {
  constexpr double kLongestShown = 86'400;
  for (std::size_t seconds = 0;; ++seconds) {
    const double left = options.patience - static_cast<double>(seconds);
    try {
      return Writer(database, std::min(1., left));
    } catch (const BusyError&) {
      if (!(left > 1))
        throw;
    }
    if (options.progress) {
      options.progress("waiting", seconds + 1,
                       static_cast<std::size_t>(std::min(options.patience, kLongestShown)));
    }
  }
}

void configureIndex(Writer& writer, const RecognizerOptions& options) {
  Settings settings = Settings::read(*writer.view());
  settings.apply(options);
  requireMethod(settings, options);
  settings.write(writer);
}

std::vector<Rejection> completeIndex(Writer& writer, const RecognizerOptions& options) {
  const Settings settings = Settings::read(*writer.view());
  return updateIndex(writer, settings.derivations(requireMethod(settings, options)),
                     {!settings.keeps_training, options.progress});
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
    const bool waits = is_needed && !isBeingBegun(*snapshot);
    snapshot.reset();  // An open snapshot keeps the log from being folded into the file.
    const bool is_left = !completeInPlace(database, options, is_needed, waits);
    snapshot = database.snapshot();
    if (is_left && snapshot->models().empty())
      return std::make_shared<Cascades>(snapshot, std::move(method));
  }
  return std::make_shared<Cascades>(
      canAnswer(*snapshot, derivations) ? snapshot : completeInMemory(database, options),
      std::move(method));
}

}  // namespace shapeseek
