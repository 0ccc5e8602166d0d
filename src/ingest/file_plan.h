#pragma once

#include <shapeseek/ingest/ingest.h>
#include <shapeseek/ingest/sources.h>

#include <set>

namespace shapeseek {

// What one file asks of a database.
struct FilePlan {
  FileOutcome outcome;
  std::string hash;
  std::vector<PackedModel> added;
  std::vector<ModelInfo> amended;    // Stored models whose file has moved, or was saved again.
  std::vector<std::string> removed;  // Parts that the file no longer has.
};

// Compares files with a database, and reads those that it lacks. Threads may share it.
class FilePlanner {
 public:
  // `leaving` are stored models whose names are free to take.
  FilePlanner(Snapshot::ConstPtr view, const IngestOptions& options, std::set<std::string> leaving);

  FilePlan plan(const Source& source) const;

 private:
  std::vector<const ModelInfo*> modelsOf(const Source& source, const std::string& hash) const;
  bool isUpToDate(const std::vector<const ModelInfo*>& own, const Source& source,
                  const std::string& hash) const;
  void checkNameIsFree(const std::string& name, const std::vector<const ModelInfo*>& own) const;
  void read(const Source& source, const std::vector<const ModelInfo*>& own, FilePlan& plan) const;

  Snapshot::ConstPtr view_;
  const IngestOptions& options_;
  std::set<std::string> leaving_;
};

// The message for a file whose name the file at `other` has; `other` may be empty.
std::string nameIsTaken(const std::string& name, const std::string& other);

}  // namespace shapeseek
