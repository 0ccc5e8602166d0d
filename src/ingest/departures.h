#pragma once

#include <shapeseek/ingest/ingest.h>

#include <set>

// What becomes of the stored models whose files are no longer where they were.
namespace shapeseek {

// A file to be indexed, and what is known of it before it is read.
struct HashedSource : Source {
  std::string hash = {};                  // Empty if it has failed.
  std::optional<ModelInfo> before = {};   // What was stored for its path, if that has moved on.
  std::optional<std::string> moved = {};  // The name that it had, if its models were renamed.
};

bool isGone(const std::string& path);

// Whether the model is one part of its file, and not all of it.
bool isPart(const ModelInfo& model);

// Renames the models of the files that have come from another path, under another name.
void followMoves(Writer& writer, std::vector<HashedSource>& files);

struct Departures {
  std::set<std::string> leaving;  // The names of the models to be pruned.
  std::vector<FileOutcome> kept;  // The folders that look like drives which are not mounted.
};

// Among the models whose files were in one of the folders.
Departures findDepartures(const Snapshot& view, const std::vector<std::string>& folders,
                          const std::vector<HashedSource>& files);

}  // namespace shapeseek
