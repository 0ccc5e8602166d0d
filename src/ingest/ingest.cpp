#include <shapeseek/common/progress_counter.h>
#include <shapeseek/recognition/shards.h>

#include <shapeseek/storage/hash.h>

#include <algorithm>
#include <ranges>

#include "ingest/file_plan.h"
#include "io/format_traits.h"

namespace shapeseek {
namespace {

using Status = FileOutcome::Status;

// A shell's pattern may take in the database, which must not be opened a second time.
void skipDatabase(const std::filesystem::path& database, Sources& sources) {
  std::error_code ignored;
  const std::string location = std::filesystem::weakly_canonical(database, ignored);
  const auto end =
      std::remove_if(sources.files.begin(), sources.files.end(), [&](const Source& file) {
        return !location.empty() &&
               (file.location == location || file.location == location + "-wal" ||
                file.location == location + "-shm");
      });
  sources.skipped += sources.files.end() - end;
  sources.files.erase(end, sources.files.end());
}

std::vector<HashedSource> hashAll(const std::vector<Source>& sources, const Progress& progress) {
  std::vector<HashedSource> files(sources.size());
  ProgressCounter counter(progress, "reading", files.size());
  parallelFor(files.size(), [&](std::size_t i) {
    files[i] = {sources[i]};
    try {
      if (files[i].failure.empty())
        files[i].hash = hashFile(files[i].path);
    } catch (const InputError& error) {
      files[i].failure = error.what();
    }
    counter.advance(0);  // A chance to stop.
  });
  return files;
}

// Stores the geometry of the files, a batch at a time.
class Intake {
 public:
  // The models must have followed their files' moves.
  Intake(Writer& writer, const std::vector<HashedSource>& files, Departures departures,
         const IngestOptions& options, IngestReport& report)
      : writer_(writer),
        view_(writer.view()),
        files_(files),
        options_(options),
        departures_(std::move(departures)),
        planner_(view_, options, departures_.leaving),
        report_(report) {
    for (const Source& file : files_) {
      if (!file.failure.empty())
        continue;
      const Source*& best = best_format_[withoutExtension(file)];
      if (best == nullptr || precedenceOf(file) > precedenceOf(*best))
        best = &file;
    }
    for (const Source& file : files_) {
      if (file.failure.empty() && betterThan(file) == nullptr)
        last_of_name_[file.name] = &file;
    }
  }

  void run(const Progress& progress) {
    ProgressCounter counter(progress, "reading", files_.size());
    for (std::size_t begin = 0; begin < files_.size(); begin += modelsPerCommit()) {
      std::vector<FilePlan> plans(std::min(modelsPerCommit(), files_.size() - begin));
      parallelFor(plans.size(), [&](std::size_t i) {
        plans[i] = plan(files_[begin + i]);
        counter.advance();
      });
      commit(plans, std::span(files_).subspan(begin));
    }
    prune();
  }

 private:
  static std::string withoutExtension(const Source& file) {
    return std::filesystem::path(file.location).replace_extension();
  }

  // Poses refer to a stored model's coordinates, so its file gives way to STEP alone.
  int precedenceOf(const Source& file) const {
    const ModelInfo* stored = view_->find(file.name);
    const int fidelity = io::traitsOf(file.path).fidelity;
    const bool is_stored = stored != nullptr && stored->source_path == file.location;
    return is_stored ? std::max(2 * fidelity, 2 * io::kStepFidelity - 1) : 2 * fidelity;
  }

  // The same part beside the file, in a format that tells more; or null.
  const Source* betterThan(const Source& file) const {
    const Source* best = best_format_.at(withoutExtension(file));
    const bool is_same_kind = io::traitsOf(best->path).fidelity == io::traitsOf(file.path).fidelity;
    return !is_same_kind && precedenceOf(*best) > precedenceOf(file) ? best : nullptr;
  }

  FilePlan plan(const HashedSource& file) const {
    if (!file.failure.empty())
      return planner_.plan(file);
    if (const Source* better = betterThan(file))
      return {
          {file.path, file.name, Status::kPassedOver, "passed over for " + better->path.string()}};
    if (options_.replace && last_of_name_.at(file.name) != &file)
      return {{file.path, file.name, Status::kSuperseded}};
    return planner_.plan(file);
  }

  // The planner knows only what was stored before this run, and not what earlier files have taken.
  void claimNames(FilePlan& plan, const std::string& hash) {
    for (const PackedModel& model : plan.added) {
      const auto claim = claims_.find(model.info.name);
      if (claim == claims_.end())
        continue;
      if (claim->second.hash == hash) {
        plan.outcome.status = Status::kUnchanged;
      } else {
        plan.outcome.status = Status::kFailed;
        plan.outcome.cause = nameIsTaken(claim->first, claim->second.path);
      }
      plan = {plan.outcome};
      return;
    }
    for (const PackedModel& model : plan.added)
      claims_[model.info.name] = {plan.outcome.path, hash};
  }

  void commit(std::vector<FilePlan>& plans, std::span<const HashedSource> files) {
    FilePlan all;
    for (auto [plan, file] : std::views::zip(plans, files)) {
      claimNames(plan, file.hash);
      if (plan.library_unit)
        report_.library_unit = plan.library_unit;
      std::move(plan.added.begin(), plan.added.end(), std::back_inserter(all.added));
      std::move(plan.amended.begin(), plan.amended.end(), std::back_inserter(all.amended));
      std::move(plan.removed.begin(), plan.removed.end(), std::back_inserter(all.removed));
      report_.files.push_back(plan.outcome);
    }
    // In this order, a file does not look up to date until all that it asks for is done.
    writer_.remove(all.removed);
    writer_.add(all.added);
    writer_.amend(all.amended);
  }

  void prune() {
    const Snapshot::ConstPtr view = writer_.view();
    std::vector<std::string> names;
    for (const std::string& name : departures_.leaving) {
      // Its file may have turned up at another place.
      if (const ModelInfo* model = view->find(name);
          model != nullptr && isGone(model->source_path)) {
        names.push_back(name);
        report_.files.push_back({model->source_path, name, Status::kPruned});
      }
    }
    writer_.remove(names);
    report_.files.append_range(departures_.kept);
  }

  struct Claim {
    std::string path;
    std::string hash;
  };

  Writer& writer_;
  Snapshot::ConstPtr view_;
  const std::vector<HashedSource>& files_;
  const IngestOptions& options_;
  Departures departures_;
  FilePlanner planner_;
  IngestReport& report_;
  std::map<std::string, const Source*> best_format_;
  std::map<std::string_view, const Source*> last_of_name_;
  std::map<std::string, Claim> claims_;
};

void reportRejection(const Rejection& rejection, std::vector<FileOutcome>& files) {
  const auto file = std::find_if(files.begin(), files.end(), [&](const FileOutcome& outcome) {
    return outcome.model == rejection.model && outcome.status != Status::kFailed;
  });
  FileOutcome& outcome = file != files.end()
                             ? *file
                             : files.emplace_back(FileOutcome{rejection.model, rejection.model});
  outcome.status = Status::kFailed;
  outcome.cause = rejection.cause;
}

}  // namespace

IngestReport ingest(Recognizer& recognizer, const std::vector<std::filesystem::path>& paths,
                    const IngestOptions& options) {
  return ingestSources(recognizer, findSources(paths, options.excluded), options);
}

void followMovedFiles(Recognizer& recognizer, const std::vector<Source>& files) {
  if (std::ranges::none_of(recognizer.models(), [](const ModelInfo& model) {
        return !model.source_path.empty() && isGone(model.source_path);
      }))
    return;
  recognizer.edit([&](Writer& writer) {
    std::vector<HashedSource> hashed = hashAll(files, recognizer.options().progress);
    followMoves(writer, hashed);
  });
}

IngestReport ingestSources(Recognizer& recognizer, Sources sources, const IngestOptions& options) {
  const std::filesystem::path& database = recognizer.database().path();
  skipDatabase(database, sources);
  IngestReport report;
  report.skipped = sources.skipped;

  const bool has_files = std::any_of(sources.files.begin(), sources.files.end(),
                                     [](const Source& file) { return file.failure.empty(); });
  if (!has_files && !options.like && !database.empty() && isGone(database)) {
    if (sources.files.empty())
      throw InputError(database.string() + ": not created, since no 3D file was given or found");
    for (const Source& file : sources.files)
      report.files.push_back({file.path, file.name, Status::kFailed, file.failure});
    return report;
  }

  const std::vector<Rejection> rejections = recognizer.edit([&](Writer& writer) {
    if (options.like)
      borrowTraining(writer, *options.like);
    std::vector<HashedSource> files = hashAll(sources.files, recognizer.options().progress);
    followMoves(writer, files);
    Intake(writer, files,
           options.prune ? findDepartures(*writer.view(), sources.folders, files) : Departures(),
           options, report)
        .run(recognizer.options().progress);
    report.unmatched_rows = applyMetadata(writer, options.metadata);
    if (options.retrain)
      retrain(writer);
  });
  for (const Rejection& rejection : rejections)
    reportRejection(rejection, report.files);
  return report;
}

}  // namespace shapeseek
