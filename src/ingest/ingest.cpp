#include <shapeseek/common/progress_counter.h>
#include <shapeseek/recognition/shards.h>

#include "ingest/file_plan.h"

namespace shapeseek {
namespace {

using Status = FileOutcome::Status;

bool isGone(const std::string& path) {
  std::error_code ignored;  // A file that cannot be looked at is not known to be gone.
  return std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found;
}

// The names of the models whose files were in one of the folders, and are gone.
std::set<std::string> findLeaving(const Snapshot& view, const std::vector<std::string>& folders) {
  std::set<std::string> leaving;
  for (const std::string& folder : folders) {
    if (std::error_code ignored; std::filesystem::is_empty(folder, ignored))
      continue;  // As a drive that is not mounted leaves its folder.
    const std::string prefix = std::filesystem::path(folder) / "";
    for (const ModelInfo& model : view.stored()) {
      if (model.source_path.rfind(prefix, 0) == 0 && isGone(model.source_path))
        leaving.insert(model.name);
    }
  }
  return leaving;
}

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

// Stores the geometry of the files, a batch at a time.
class Intake {
 public:
  Intake(Writer& writer, const Sources& sources, const IngestOptions& options)
      : writer_(writer),
        files_(sources.files),
        options_(options),
        leaving_(options.prune ? findLeaving(*writer.view(), sources.folders)
                               : std::set<std::string>()),
        planner_(writer.view(), options, leaving_) {
    for (const Source& file : files_) {
      if (file.failure.empty())
        last_of_name_[file.name] = &file;
    }
  }

  std::vector<FileOutcome> run(const Progress& progress) {
    ProgressCounter counter(progress, "reading", files_.size());
    for (std::size_t begin = 0; begin < files_.size(); begin += modelsPerCommit()) {
      std::vector<FilePlan> plans(std::min(modelsPerCommit(), files_.size() - begin));
      parallelFor(plans.size(), [&](std::size_t i) {
        plans[i] = plan(files_[begin + i]);
        counter.advance();
      });
      commit(plans);
    }
    prune();
    return std::move(outcomes_);
  }

 private:
  FilePlan plan(const Source& file) const {
    if (options_.replace && file.failure.empty() && last_of_name_.at(file.name) != &file)
      return {{file.path, file.name, Status::kSuperseded}, {}, {}, {}, {}};
    return planner_.plan(file);
  }

  // The planner knows only what was stored before this run, and not what earlier files have taken.
  void claimNames(FilePlan& plan) {
    for (const PackedModel& model : plan.added) {
      const auto claim = claims_.find(model.info.name);
      if (claim == claims_.end())
        continue;
      if (claim->second.hash == plan.hash) {
        plan.outcome.status = Status::kUnchanged;
      } else {
        plan.outcome.status = Status::kFailed;
        plan.outcome.cause = nameIsTaken(claim->first, claim->second.path);
      }
      plan = {plan.outcome, {}, {}, {}, {}};
      return;
    }
    for (const PackedModel& model : plan.added)
      claims_[model.info.name] = {plan.outcome.path, plan.hash};
  }

  void commit(std::vector<FilePlan>& plans) {
    FilePlan all;
    for (FilePlan& plan : plans) {
      claimNames(plan);
      std::move(plan.added.begin(), plan.added.end(), std::back_inserter(all.added));
      std::move(plan.amended.begin(), plan.amended.end(), std::back_inserter(all.amended));
      std::move(plan.removed.begin(), plan.removed.end(), std::back_inserter(all.removed));
      outcomes_.push_back(plan.outcome);
    }
    // In this order, a file does not look up to date until all that it asks for is done.
    writer_.remove(all.removed);
    writer_.add(all.added);
    writer_.amend(all.amended);
  }

  void prune() {
    const Snapshot::ConstPtr view = writer_.view();
    std::vector<std::string> names;
    for (const std::string& name : leaving_) {
      // Its file may have turned up at another place.
      if (const ModelInfo* model = view->find(name);
          model != nullptr && isGone(model->source_path)) {
        names.push_back(name);
        outcomes_.push_back({model->source_path, name, Status::kPruned});
      }
    }
    writer_.remove(names);
  }

  struct Claim {
    std::string path;
    std::string hash;
  };

  Writer& writer_;
  const std::vector<Source>& files_;
  const IngestOptions& options_;
  std::set<std::string> leaving_;
  FilePlanner planner_;
  std::map<std::string_view, const Source*> last_of_name_;
  std::map<std::string, Claim> claims_;
  std::vector<FileOutcome> outcomes_;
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
  return ingestSources(recognizer, findSources(paths), options);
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
    report.files = Intake(writer, sources, options).run(recognizer.options().progress);
    report.unmatched_rows = applyMetadata(writer, options.metadata);
    if (options.retrain)
      retrain(writer);
  });
  for (const Rejection& rejection : rejections)
    reportRejection(rejection, report.files);
  return report;
}

}  // namespace shapeseek
