#include "ingest/file_plan.h"

#include <shapeseek/storage/hash.h>

#include "io/text.h"

namespace shapeseek {
namespace {

bool hasExtension(const Source& source, std::string_view one, std::string_view other) {
  const std::string extension =
      io::lowerCase(std::filesystem::path(source.path).extension().string());
  return extension == one || extension == other;
}

bool isStep(const Source& source) { return hasExtension(source, ".step", ".stp"); }

bool statesItsUnit(const Source& source) {
  return isStep(source) || hasExtension(source, ".gltf", ".glb");
}

bool hasParts(const std::vector<const ModelInfo*>& own, const Source& source) {
  return !own.empty() && own.back()->name != source.name;
}

void noteSource(const ModelInfo& stored, const Source& source, FilePlan& plan) {
  if (stored.source_path == source.location && stored.source_hash == plan.hash)
    return;
  ModelInfo& model = plan.amended.emplace_back(stored);
  model.source_path = source.location;
  model.source_hash = plan.hash;
}

}  // namespace

FilePlanner::FilePlanner(Snapshot::ConstPtr view, const IngestOptions& options,
                         std::set<std::string> leaving)
    : view_(std::move(view)), options_(options), leaving_(std::move(leaving)) {}

FilePlan FilePlanner::plan(const Source& source) const {
  FileOutcome failed{source.path, source.name, FileOutcome::Status::kFailed, source.failure};
  if (source.failure.empty()) {
    try {
      FilePlan plan{{source.path, source.name, FileOutcome::Status::kUnchanged},
                    hashFile(source.path),
                    {},
                    {},
                    {}};
      const std::vector<const ModelInfo*> own = modelsOf(source, plan.hash);
      if (isUpToDate(own, source, plan.hash)) {
        for (const ModelInfo* model : own)
          noteSource(*model, source, plan);
      } else {
        read(source, own, plan);
      }
      return plan;
    } catch (const InputError& error) {
      failed.cause = error.what();
    } catch (const std::bad_alloc&) {
      failed.cause = "there is not enough memory for it; try fewer threads";
    }
  }
  return {failed, {}, {}, {}, {}};
}

// The stored models that came from this file, whole or as its parts, by name.
std::vector<const ModelInfo*> FilePlanner::modelsOf(const Source& source,
                                                    const std::string& hash) const {
  std::vector<const ModelInfo*> own;
  const ModelInfo* whole = view_->find(source.name);
  if (whole != nullptr && (whole->source_path == source.location || whole->source_hash == hash))
    own.push_back(whole);
  const std::string prefix = source.name + '/';
  const std::vector<const ModelInfo*>& by_name = view_->byName();
  auto entry = std::partition_point(by_name.begin(), by_name.end(),
                                    [&](const ModelInfo* model) { return model->name < prefix; });
  for (; entry != by_name.end() && (*entry)->name.rfind(prefix, 0) == 0; ++entry) {
    const ModelInfo& model = **entry;
    // The file, or a copy of it, in a folder of its own name is no part of it.
    const bool is_part = std::filesystem::path(model.source_path).stem() !=
                         std::filesystem::path(model.name).filename();
    if (model.source_path == source.location ? is_part || isStep(source)
                                             : model.source_hash == hash && is_part)
      own.push_back(&model);
  }
  return own;
}

bool FilePlanner::isUpToDate(const std::vector<const ModelInfo*>& own, const Source& source,
                             const std::string& hash) const {
  return !own.empty() && (!options_.parts || hasParts(own, source)) &&
         std::all_of(own.begin(), own.end(), [&](const ModelInfo* model) {
           return model->source_hash == hash &&
                  (!options_.unit || model->unit == options_.unit || statesItsUnit(source));
         });
}

void FilePlanner::checkNameIsFree(const std::string& name,
                                  const std::vector<const ModelInfo*>& own) const {
  const ModelInfo* namesake = view_->find(name);
  if (namesake != nullptr && !options_.replace && leaving_.count(name) == 0 &&
      std::find(own.begin(), own.end(), namesake) == own.end())
    throw InputError(nameIsTaken(name, namesake->source_path));
}

void FilePlanner::read(const Source& source, const std::vector<const ModelInfo*>& own,
                       FilePlan& plan) const {
  std::vector<ShapePart> parts;
  if (options_.parts || hasParts(own, source)) {
    parts = readParts(source.path, options_.limits);
  } else {
    checkNameIsFree(source.name, own);
    parts.push_back({{}, readShape(source.path, options_.limits)});
  }

  std::set<std::string> gone;
  for (const ModelInfo* model : own)
    gone.insert(model->name);
  bool replaces = !own.empty();
  for (auto& [part_name, shape] : parts) {
    const std::string name = part_name.empty() ? source.name : source.name + '/' + part_name;
    checkNameIsFree(name, own);
    const ModelInfo* namesake = view_->find(name);
    // A unit that was stated for this file once holds until another is.
    if (const bool is_own = gone.erase(name) > 0; !shape.unit)
      shape.unit = options_.unit || !is_own ? options_.unit : namesake->unit;

    PackedModel model =
        packModel(name, shape, namesake != nullptr ? namesake->metadata : Metadata());
    if (namesake != nullptr && view_->packedGeometry(namesake->id) == model.geometry) {
      noteSource(*namesake, source, plan);
      continue;
    }
    replaces = replaces || namesake != nullptr;
    model.info.source_path = source.location;
    model.info.source_hash = plan.hash;
    plan.added.push_back(std::move(model));
  }
  plan.removed.assign(gone.begin(), gone.end());
  if (!plan.added.empty() || !plan.removed.empty())
    plan.outcome.status = replaces ? FileOutcome::Status::kUpdated : FileOutcome::Status::kAdded;
}

std::string nameIsTaken(const std::string& name, const std::string& other) {
  return "the name '" + name + "' is taken" + (other.empty() ? "" : " by " + other) +
         "; rename the file, or give --replace";
}

}  // namespace shapeseek
