#include <shapeseek/common/progress_counter.h>
#include <shapeseek/recognition/shards.h>
#include <shapeseek/storage/geometry_codec.h>

#include "recognition/settings.h"

namespace shapeseek {
namespace {

// The trainings of `part` by the id of their equal in `view`.
std::map<std::int64_t, Training> sharedTrainings(const Snapshot& view, const Snapshot& part) {
  std::map<std::int64_t, Training> shared;
  for (const Training& theirs : part.trainings()) {
    const Training* ours = view.newest(theirs.task);
    if (ours != nullptr && ours->fingerprint == theirs.fingerprint)
      shared.emplace(ours->id, theirs);
  }
  return shared;
}

void adoptSettings(Writer& writer, const Snapshot& part) {
  const Settings theirs = Settings::read(part);
  const Snapshot::ConstPtr view = writer.view();
  if (view->stored().empty() && !Settings::read(*view).keeps_training) {
    if (theirs.keeps_training)
      borrowTraining(writer, part);
    else
      theirs.write(writer);
  } else if (theirs.keeps_training && !sharedTrainings(*view, part).empty()) {
    // This is the lender. To retrain on account of the new models would void the shards' work.
    Settings ours = Settings::read(*view);
    ours.keeps_training = true;
    ours.write(writer);
  }
}

}  // namespace

void borrowTraining(Writer& writer, const Snapshot& like) {
  if (like.trainings().empty())
    throw UsageError("the database to be like has no vocabulary; index some models into it first");
  Settings settings = Settings::read(like);
  settings.keeps_training = true;
  settings.write(writer);
  for (const Training& theirs : like.trainings()) {
    const Training* ours = writer.view()->newest(theirs.task);
    if (&theirs == like.inForce(theirs.task) &&
        (ours == nullptr || ours->fingerprint != theirs.fingerprint))
      writer.addTraining(theirs.task, theirs.recipe, like.learned(theirs));
  }
}

void retrain(Writer& writer) {
  Settings settings = Settings::read(*writer.view());
  const Snapshot::ConstPtr view = writer.view();
  // A retraining that was interrupted is finished, not begun again.
  const bool is_under_way = std::any_of(
      view->trainings().begin(), view->trainings().end(),
      [&](const Training& each) { return view->newest(each.task) != view->inForce(each.task); });
  if (settings.keeps_training || !is_under_way)
    writer.outdateTrainings();
  settings.keeps_training = false;
  settings.write(writer);
}

MergeReport mergeInto(Writer& writer, const Snapshot& part, bool replace,
                      const Progress& progress) {
  adoptSettings(writer, part);
  const Snapshot::ConstPtr view = writer.view();
  const std::map<std::int64_t, Training> shared = sharedTrainings(*view, part);

  MergeReport report;
  std::vector<PackedModel> batch;
  ProgressCounter counter(progress, "merging", part.stored().size());
  for (const ModelInfo& model : part.stored()) {
    Bytes geometry = part.packedGeometry(model.id);
    const ModelInfo* namesake = view->find(model.name);
    if (namesake != nullptr && addsNothing(geometry, view->packedGeometry(namesake->id))) {
      ++report.unchanged;
    } else if (namesake != nullptr && !replace) {
      report.conflicts.push_back(model.name);
    } else {
      ++report.added;
      batch.push_back({model, std::move(geometry), {}});
      for (const auto& [ours, theirs] : shared)
        batch.back().records[ours] = part.encoded(theirs, model.id);
    }
    if (batch.size() == modelsPerCommit())
      writer.add(std::exchange(batch, {}));
    counter.advance();
  }
  writer.add(batch);
  return report;
}

}  // namespace shapeseek
