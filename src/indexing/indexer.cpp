#include <shapeseek/common/progress_counter.h>
#include <shapeseek/geometry/surface.h>
#include <shapeseek/indexing/indexer.h>
#include <shapeseek/storage/geometry_codec.h>

#include <algorithm>
#include <cmath>

namespace shapeseek {
namespace {

constexpr std::size_t kTrialPoints = 256;  // Enough to learn whether a shape has a surface.

// A task is trained again once this share of the models is newer than its training. A growing
// database thus encodes each model about 1 / share times, however it grows.
constexpr double kRetrainingShare = 0.25;
// A training that has seen so many models gains little from more, and its successor costs minutes.
constexpr std::size_t kSettledModels = 1000;
constexpr double kSettledRetrainingShare = 0.75;

// A training is needed while it serves queries, or is on its way to.
void dropUnneededTrainings(Writer& writer, const Derivations& derivations) {
  const Snapshot::ConstPtr view = writer.view();
  for (const Training& training : view->trainings()) {
    if (derivations.count(training.task) == 0 ||
        (&training != view->inForce(training.task) && &training != view->newest(training.task)))
      writer.dropTraining(training);
  }
}

bool isTrainingDue(const Snapshot& view, const Training* last, const Derivation& derivation,
                   const IndexerOptions& options) {
  if (last == nullptr || last->recipe != derivation.recipe())
    return true;
  const std::vector<ModelInfo>& models = view.stored();
  const std::size_t seen = std::count_if(models.begin(), models.end(), [&](const ModelInfo& model) {
    return model.id <= last->seen_through;
  });
  const double share = seen < kSettledModels ? kRetrainingShare : kSettledRetrainingShare;
  return options.retrains &&
         static_cast<double>(models.size() - seen) >= share * static_cast<double>(models.size());
}

// Models are stored in the order of their geometry's hash, which is as good as random.
Records trainOnStored(const Snapshot& view, const Derivation& derivation,
                      ProgressCounter& counter) {
  return derivation.train({view.stored().size(), [&](std::size_t i) {
                             counter.advance(0);  // A chance to stop.
                             return unpackGeometry(view.packedGeometry(view.stored().at(i).id));
                           }});
}

void trainWhereDue(Writer& writer, const Derivations& derivations, const IndexerOptions& options) {
  const Snapshot::ConstPtr view = writer.view();
  Derivations due;
  for (const auto& [task, derivation] : derivations) {
    if (isTrainingDue(*view, view->newest(task), *derivation, options))
      due.emplace(task, derivation);
  }
  if (due.empty())
    return;
  ProgressCounter counter(options.progress, "training", due.size());
  for (const auto& [task, derivation] : due) {
    writer.addTraining(task, derivation->recipe(), trainOnStored(*view, *derivation, counter));
    counter.advance();
  }
}

// Brings the newest training of each task up to the newest model, a batch at a time.
class EncodingPass {
 public:
  EncodingPass(Writer& writer, const Derivations& derivations)
      : writer_(writer), view_(writer.view()) {
    for (const Training& training : view_->trainings())
      proven_through_ = std::max(proven_through_, training.encoded_through);
    for (const auto& [task, derivation] : derivations) {
      const Training& training = *view_->newest(task);
      std::vector<std::int64_t> ids = view_->idsAfter(training.encoded_through);
      if (!ids.empty() || training.encoded_through < proven_through_)
        jobs_.push_back({training, derivation->encoder(view_->learned(training))});
      if (ids.size() > ids_.size())
        ids_ = std::move(ids);
    }
  }

  std::vector<Rejection> run(const Progress& progress) {
    if (jobs_.empty())
      return {};
    ProgressCounter counter(progress, "encoding", ids_.size());
    for (std::size_t begin = 0; begin < ids_.size(); begin += modelsPerCommit()) {
      std::vector<Encoded> batch(std::min(modelsPerCommit(), ids_.size() - begin));
      parallelFor(batch.size(), [&](std::size_t i) {
        batch[i] = encode(ids_[begin + i]);
        counter.advance();
      });
      commit(batch, batch.back().id);
    }
    // The newest models may have been removed. A training must still get as far as its forerunner.
    if (std::vector<Encoded> none; ids_.empty() || ids_.back() < proven_through_)
      commit(none, proven_through_);
    return std::move(rejections_);
  }

 private:
  struct Job {
    Training training;
    Derivation::Encode encode;
  };

  struct Encoded {
    std::int64_t id = 0;
    std::vector<Records> records;  // For each job.
    std::optional<std::string> failure;
  };

  Encoded encode(std::int64_t id) const {
    Encoded model{id, std::vector<Records>(jobs_.size()), {}};
    std::optional<Shape> shape;
    try {
      for (std::size_t j = 0; j < jobs_.size(); ++j) {
        const Training& training = jobs_[j].training;
        // A model from a shard has brought its records along.
        if (id <= training.encoded_through || !view_->encoded(training, id).empty())
          continue;
        if (!shape)
          shape = unpackGeometry(view_->packedGeometry(id));
        model.records[j] = jobs_[j].encode(*shape);
      }
    } catch (const InputError& error) {
      model.failure = error.what();
    }
    return model;
  }

  void commit(std::vector<Encoded>& batch, std::int64_t through) {
    std::map<std::int64_t, std::map<std::int64_t, Records>> records;
    for (std::size_t j = 0; j < jobs_.size(); ++j) {
      auto& of_training = records[jobs_[j].training.id];
      for (Encoded& model : batch) {
        if (!model.failure)
          of_training.emplace(model.id, std::move(model.records[j]));
      }
    }
    for (const Encoded& model : batch) {
      if (model.failure)
        reject(model);
    }
    writer_.addRecords(records, through);
  }

  void reject(const Encoded& model) {
    const std::vector<ModelInfo>& stored = view_->stored();
    const auto info = std::find_if(stored.begin(), stored.end(),
                                   [&](const ModelInfo& other) { return other.id == model.id; });
    if (info != stored.end()) {  // Otherwise it is an old version, which is about to go anyway.
      // Its source may be gone, so a model that has served queries is never dropped unasked.
      if (model.id <= proven_through_) {
        throw InputError("the stored model '" + info->name + "' can no longer be described (" +
                         *model.failure + "); export and remove it");
      }
      rejections_.push_back({info->name, *model.failure});
    }
    writer_.withdraw(model.id);
  }

  Writer& writer_;
  Snapshot::ConstPtr view_;
  std::int64_t proven_through_ = 0;
  std::vector<Job> jobs_;
  std::vector<std::int64_t> ids_;
  std::vector<Rejection> rejections_;
};

void relateWhereDue(Writer& writer, const Derivations& derivations, const Progress& progress) {
  const Snapshot::ConstPtr view = writer.view();
  if (view->models().empty())
    return;
  for (const auto& [task, derivation] : derivations) {
    if (const Training& training = *view->inForce(task); !training.related) {
      ProgressCounter counter(progress, "relating", 1);
      writer.setRelations(training, derivation->relate(*view));
      counter.advance();
    }
  }
}

}  // namespace

PackedModel packModel(std::string name, const Shape& shape, Metadata metadata) {
  if (name.empty())
    throw UsageError("a model needs a name");
  if (shape.unit && !(std::isnormal(*shape.unit) && *shape.unit > 0))
    throw UsageError("a unit is a positive number of metres");
  PackedModel model;
  model.geometry = packGeometry(shape);
  const Shape stored = unpackGeometry(model.geometry);
  // Now, since a training that fails cannot say which model is at fault.
  makeSurface(stored, {kTrialPoints});

  float squared_radius = 0;
  for (const Eigen::Vector3f& point : stored.points)
    squared_radius = std::max(squared_radius, point.squaredNorm());
  model.info.name = std::move(name);
  model.info.points = stored.points.size();
  model.info.triangles = stored.triangles.size();
  model.info.diameter = 2 * std::sqrt(squared_radius) * stored.unit.value_or(1);
  model.info.unit = stored.unit;
  model.info.metadata = std::move(metadata);
  return model;
}

std::vector<Rejection> updateIndex(Writer& writer, const Derivations& derivations,
                                   const IndexerOptions& options) {
  std::vector<Rejection> rejections;
  if (!writer.view()->stored().empty()) {
    trainWhereDue(writer, derivations, options);
    dropUnneededTrainings(writer, derivations);
    rejections = EncodingPass(writer, derivations).run(options.progress);
  }
  dropUnneededTrainings(writer, derivations);
  writer.dropReplaced();
  relateWhereDue(writer, derivations, options.progress);
  return rejections;
}

}  // namespace shapeseek
