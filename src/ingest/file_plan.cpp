#include "ingest/file_plan.h"

#include <algorithm>

#include "io/format_traits.h"

namespace shapeseek {
namespace {

bool isStep(const Source& source) {
  return io::traitsOf(source.path).fidelity == io::kStepFidelity;
}

// Whether it is the model's file in another format.
bool isBeside(const Source& source, const ModelInfo& model) {
  return std::filesystem::path(source.location).replace_extension() ==
         std::filesystem::path(model.source_path).replace_extension();
}

bool hasParts(const std::vector<const ModelInfo*>& own, const Source& source) {
  return !own.empty() && own.back()->name != source.name;
}

void noteSource(const ModelInfo& stored, const HashedSource& source, FilePlan& plan) {
  if (stored.source_path == source.location && stored.source_hash == source.hash)
    return;
  ModelInfo& model = plan.amended.emplace_back(stored);
  model.source_path = source.location;
  model.source_hash = source.hash;
}

}  // namespace

FilePlanner::FilePlanner(Snapshot::ConstPtr view, const IngestOptions& options,
                         std::set<std::string> leaving)
    : view_(std::move(view)),
      options_(options),
      leaving_(std::move(leaving)),
      library_unit_(options.library ? *options.library : *view_) {}

FilePlan FilePlanner::plan(const HashedSource& source) const {
  using enum FileOutcome::Status;
  FileOutcome failed{source.path, source.name, kFailed, source.failure};
  if (source.failure.empty()) {
    try {
      FilePlan plan{{source.path, source.name, source.moved ? kMoved : kUnchanged,
                     source.moved.value_or("")}};
      const Models own = modelsOf(source);
      if (isUpToDate(own, source)) {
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
  return {failed};
}

// The stored models that came from this file, whole or as its parts, by name. A STEP file also
// takes over from its own export.
FilePlanner::Models FilePlanner::modelsOf(const HashedSource& source) const {
  Models own;
  const ModelInfo* whole = view_->find(source.name);
  if (whole != nullptr &&
      (whole->source_path == source.location || whole->source_hash == source.hash ||
       (isStep(source) && isBeside(source, *whole) &&
        io::traitsOf(whole->source_path).fidelity < io::kStepFidelity)))
    own.push_back(whole);
  const std::string prefix = source.name + '/';
  const Models& by_name = view_->byName();
  auto entry = std::ranges::partition_point(
      by_name, [&](const ModelInfo* model) { return model->name < prefix; });
  for (; entry != by_name.end() && (*entry)->name.starts_with(prefix); ++entry) {
    const ModelInfo& model = **entry;
    // The file, or a copy of it, in a folder of its own name is no part of it.
    if (model.source_path == source.location ? isPart(model) || isStep(source)
                                             : model.source_hash == source.hash && isPart(model))
      own.push_back(&model);
  }
  return own;
}

bool FilePlanner::isUpToDate(const Models& own, const HashedSource& source) const {
  return !options_.reread && !own.empty() && (!options_.parts || hasParts(own, source)) &&
         std::ranges::all_of(own, [&](const ModelInfo* model) {
           return model->source_hash == source.hash &&
                  (!options_.unit || model->unit == options_.unit ||
                   io::traitsOf(source.path).states_unit);
         });
}

void FilePlanner::checkNameIsFree(const std::string& name, const Models& own) const {
  const ModelInfo* namesake = view_->find(name);
  if (namesake != nullptr && !options_.replace && !leaving_.contains(name) &&
      !std::ranges::contains(own, namesake))
    throw InputError(nameIsTaken(name, namesake->source_path));
}

void FilePlanner::read(const HashedSource& source, const Models& own, FilePlan& plan) const {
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
  bool replaces = !own.empty() || source.before;
  for (auto& [part_name, shape] : parts) {
    const std::string name = part_name.empty() ? source.name : source.name + '/' + part_name;
    checkNameIsFree(name, own);
    const ModelInfo* namesake = view_->find(name);
    const ModelInfo* former = namesake != nullptr || !source.before ? namesake : &*source.before;
    // A unit that was stated for this file once holds until another is.
    const bool is_own = gone.erase(name) > 0 || source.before;
    if (!shape.unit && options_.unit)
      shape.unit = options_.unit;
    else if (!shape.unit)
      shape.unit = is_own ? former->unit : plan.library_unit = library_unit_.ofNewFile();

    // The parts of what was stored whole keep its facts.
    if (former == nullptr && own.size() == 1)
      former = own[0];
    PackedModel model = packModel(name, shape, former != nullptr ? former->metadata : Metadata());
    if (namesake != nullptr && view_->packedGeometry(namesake->id) == model.geometry) {
      noteSource(*namesake, source, plan);
      continue;
    }
    replaces = replaces || namesake != nullptr;
    model.info.source_path = source.location;
    model.info.source_hash = source.hash;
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
