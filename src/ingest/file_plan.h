#pragma once

#include <shapeseek/ingest/ingest.h>
#include <shapeseek/ingest/sources.h>

#include <set>

#include "ingest/departures.h"
#include "ingest/library_unit.h"

namespace shapeseek {

// What one file asks of a database.
struct FilePlan {
  FileOutcome outcome;
  std::vector<PackedModel> added = {};
  std::vector<ModelInfo> amended = {};    // Stored models whose file has moved, or was saved again.
  std::vector<std::string> removed = {};  // Parts that the file no longer has.
  std::optional<double> library_unit = {};  // If the file took it.
};

// Compares files with a database, and reads those that it lacks. Threads may share it.
class FilePlanner {
 public:
  // `leaving` are stored models whose names are free to take.
  FilePlanner(Snapshot::ConstPtr view, const IngestOptions& options, std::set<std::string> leaving);

  FilePlan plan(const HashedSource& source) const;

 private:
  using Models = std::vector<const ModelInfo*>;

  Models modelsOf(const HashedSource& source) const;
  bool isUpToDate(const Models& own, const HashedSource& source) const;
  void checkNameIsFree(const std::string& name, const Models& own) const;
  void read(const HashedSource& source, const Models& own, FilePlan& plan) const;

  Snapshot::ConstPtr view_;
  const IngestOptions& options_;
  std::set<std::string> leaving_;
  LibraryUnit library_unit_;
};

// The message for a file whose name the file at `other` has; `other` may be empty.
std::string nameIsTaken(const std::string& name, const std::string& other);

}  // namespace shapeseek
