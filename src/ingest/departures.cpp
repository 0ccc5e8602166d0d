#include "ingest/departures.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace shapeseek {
namespace {

namespace fs = std::filesystem;

// The models of one file.
using FileModels = std::vector<const ModelInfo*>;

// The name that the file of these models had.
std::string fileNameOf(const FileModels& models) {
  const ModelInfo& first = *models[0];
  const std::string stem = fs::path(first.source_path).stem();
  const std::size_t at = first.name.rfind(stem + '/');
  return (models.size() > 1 || isPart(first)) && at != std::string::npos
             ? first.name.substr(0, at + stem.size())
             : first.name;
}

struct Move {
  FileModels models;
  HashedSource* to;
};

// Pairs each file that is new at its path with one of the same bytes that has left its own.
std::vector<Move> findMoves(const Snapshot& view, std::vector<HashedSource>& files) {
  std::map<std::string_view, FileModels> stored;
  for (const ModelInfo* model : view.byName())
    stored[model->source_path].push_back(model);
  std::map<std::string_view, std::string_view> present;
  std::multimap<std::string_view, HashedSource*> arrivals;
  for (HashedSource& file : files) {
    const auto own = stored.find(file.location);
    if (!file.hash.empty() && present.emplace(file.location, file.hash).second &&
        (own == stored.end() || own->second[0]->source_hash != file.hash))
      arrivals.emplace(file.hash, &file);
  }

  // Copies of one part are told apart by what is left of their names.
  std::vector<Move> moves;
  for (const int least_likeness : {2, 1, 0}) {
    for (auto& [path, models] : stored) {
      if (models.empty() || !arrivals.contains(models[0]->source_hash) ||
          !(present.contains(path) ? present[path] != models[0]->source_hash
                                   : isGone(std::string(path))))
        continue;
      const auto [first, last] = arrivals.equal_range(models[0]->source_hash);
      const auto arrival = std::find_if(first, last, [&](const auto& entry) {
        const Source& file = *entry.second;
        return (file.name == fileNameOf(models)                     ? 2
                : file.path.filename() == fs::path(path).filename() ? 1
                                                                    : 0) >= least_likeness;
      });
      if (arrival != last) {
        moves.push_back({std::exchange(models, {}), arrival->second});
        arrivals.erase(arrival);
      }
    }
  }
  return moves;
}

std::string newNameOf(const ModelInfo& model, const Move& move) {
  return move.to->name + model.name.substr(fileNameOf(move.models).size());
}

// Drops the moves to a name that another file's model keeps, and so those that waited for theirs.
void dropBlockedMoves(const Snapshot& view, std::vector<Move>& moves) {
  for (bool has_dropped = true; has_dropped;) {
    std::set<const ModelInfo*> moving;
    std::set<std::string> claimed;
    for (const Move& move : moves)
      moving.insert_range(move.models);
    has_dropped = std::erase_if(moves, [&](const Move& move) {
                    return std::ranges::any_of(move.models, [&](const ModelInfo* model) {
                      const ModelInfo* namesake = view.find(newNameOf(*model, move));
                      return !claimed.insert(newNameOf(*model, move)).second ||
                             (namesake != nullptr && !moving.contains(namesake) &&
                              namesake->source_path != move.to->location);
                    });
                  }) > 0;
  }
}

}  // namespace

bool isGone(const std::string& path) {
  std::error_code ignored;  // A file that cannot be looked at is not known to be gone.
  return fs::status(path, ignored).type() == fs::file_type::not_found;
}

bool isPart(const ModelInfo& model) {
  return fs::path(model.source_path).stem() != fs::path(model.name).filename();
}

void followMoves(Writer& writer, std::vector<HashedSource>& files) {
  const Snapshot::ConstPtr view = writer.view();
  std::vector<Move> moves = findMoves(*view, files);
  dropBlockedMoves(*view, moves);
  std::map<std::string_view, const ModelInfo*> moving;  // By the name that each leaves.
  for (const Move& move : moves) {
    for (const ModelInfo* model : move.models)
      moving[model->name] = model;
  }

  std::vector<ModelInfo> amended;
  std::vector<std::int64_t> overwritten;
  for (const Move& move : moves) {
    for (const ModelInfo* model : move.models) {
      ModelInfo renamed = *model;
      renamed.name = newNameOf(*model, move);
      renamed.source_path = move.to->location;
      // A file that was moved onto another is that one's new version, and keeps the facts of both.
      if (const ModelInfo* old = view->find(renamed.name);
          old != nullptr && !moving.contains(old->name)) {
        renamed.metadata.insert_range(old->metadata);
        amended.emplace_back(*old).metadata = renamed.metadata;
        overwritten.push_back(old->id);
      }
      amended.push_back(std::move(renamed));
    }
    if (fileNameOf(move.models) != move.to->name)
      move.to->moved = fileNameOf(move.models);
  }
  for (HashedSource& file : files) {
    if (const auto left = moving.find(file.name);
        left != moving.end() && left->second->source_path == file.location)
      file.before = *left->second;
  }
  writer.amend(amended);
  for (const std::int64_t id : overwritten)
    writer.withdraw(id);
}

Departures findDepartures(const Snapshot& view, const std::vector<std::string>& folders,
                          const std::vector<HashedSource>& files) {
  // The bytes of a file that could not take its model along are not gone.
  std::set<std::string_view> stranded;
  for (const HashedSource& file : files) {
    const ModelInfo* namesake = view.find(file.name);
    if (namesake != nullptr && namesake->source_hash != file.hash && !file.hash.empty())
      stranded.insert(file.hash);
  }

  Departures departures;
  std::map<fs::path, std::size_t> kept;
  for (const fs::path top : folders) {
    std::vector<const ModelInfo*> gone;
    std::set<fs::path> inhabited;
    for (const ModelInfo& model : view.stored()) {
      if (!model.source_path.starts_with((top / "").native()))
        continue;
      if (isGone(model.source_path))
        gone.push_back(&model);
      else
        for (fs::path at = model.source_path;
             at != top && inhabited.insert(at = at.parent_path()).second;) {
        }
    }
    for (const ModelInfo* model : gone) {
      fs::path lost = model->source_path;
      while (lost != top && !inhabited.contains(lost.parent_path()))
        lost = lost.parent_path();
      if (lost != model->source_path)
        ++kept[lost];
      else if (!stranded.contains(model->source_hash))
        departures.leaving.insert(model->name);
    }
  }
  for (const auto& [folder, count] : kept) {
    departures.kept.push_back(
        {folder, "", FileOutcome::Status::kKept,
         std::format(
             "all {} of its models have lost their files, as on a drive that is not "
             "mounted, so none was pruned; to remove them, run `shapeseek remove DB --from` "
             "with this folder",
             count)});
  }
  return departures;
}

}  // namespace shapeseek
