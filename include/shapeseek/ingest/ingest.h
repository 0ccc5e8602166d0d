#pragma once

#include <shapeseek/ingest/metadata_table.h>
#include <shapeseek/ingest/sources.h>
#include <shapeseek/io/shape_file.h>
#include <shapeseek/recognition/recognizer.h>

namespace shapeseek {

/** \brief How files go into a database. */
struct IngestOptions {
  bool replace = false;  ///< A file may take the name of a model from another file.
  bool prune = false;    ///< Remove the models whose files have left the folders given.
  bool parts = false;    ///< Store each part of an assembly, as "assembly/part", not the whole.
  bool retrain = false;  ///< Learn the vocabularies again, even if they were borrowed.
  /** \brief Metres per unit of the files that state none. Without it, new ones get the unit that
   * all stored models got this way, and fail if the library has other units than metres otherwise.
   */
  std::optional<double> unit;
  MetadataTable metadata;   ///< For new and stored models.
  Snapshot::ConstPtr like;  ///< Borrow this database's vocabularies: see borrowTraining().
  ReadOptions limits;       ///< Of each file.
  std::vector<std::string> excluded;  ///< See findSources().
  /** \brief For a shard: the database that it will join, whose models then settle the `unit`. */
  Snapshot::ConstPtr library;
  bool reread = false;  ///< Parse unchanged files too, for what has changed beside them: textures.
};

/** \brief What became of one file. */
struct FileOutcome {
  /** \brief The possibilities. */
  enum class Status {
    kAdded,       ///< Its model is new.
    kUpdated,     ///< It took the place of a stored model.
    kUnchanged,   ///< Its model was there already.
    kSuperseded,  ///< A later file replaced it.
    kPruned,      ///< It is gone, and so is its model now.
    kFailed,      ///< See `cause`.
    kMoved,       ///< It was renamed or moved, and so was its model now.
    kPassedOver,  ///< The same part is beside it in a better format, which `cause` names.
    kKept         ///< A folder that has lost all its files at once. Its models were not pruned.
  };

  std::string path;                 ///< As given, or below a folder as given.
  std::string model;                ///< The name of its model.
  Status status = Status::kFailed;  ///< What happened.
  std::string cause = {};           ///< Why it failed, was passed over or kept; or its former name.
};

/** \brief What ingest() did. */
struct IngestReport {
  std::vector<FileOutcome> files;           ///< In the order given; then the pruned ones.
  std::size_t skipped = 0;                  ///< Files in the folders that are no 3D files.
  std::vector<std::string> unmatched_rows;  ///< Of the metadata: names that no model has.
  std::optional<double> library_unit;       ///< If new files were given the stored models' unit.
};

/** \brief Indexes files, and the 3D files in and below folders.
 *
 * A model is named by its path below the folder given, without the extension. The same name with
 * the same hash is the same model wherever it has moved, and is not read again. A file that
 * has left one name for another takes its model and metadata along; a changed file
 * updates its model; another file with a name that is taken fails. One failure stops no other file.
 * It commits as it goes, so the same call finishes an interrupted one.
 */
IngestReport ingest(Recognizer& recognizer, const std::vector<std::filesystem::path>& paths,
                    const IngestOptions& options = {});

/** \brief Like ingest(), for what findSources() gave. A shard takes some of its files. */
IngestReport ingestSources(Recognizer& recognizer, Sources sources,
                           const IngestOptions& options = {});

/** \brief Only renames the models of the files that have been renamed or moved, as ingest() does.
 * Call it before the files that are new to a library are shared among shards. */
void followMovedFiles(Recognizer& recognizer, const std::vector<Source>& files);

}  // namespace shapeseek
