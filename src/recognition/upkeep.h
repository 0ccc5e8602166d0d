#pragma once

#include <shapeseek/indexing/indexer.h>
#include <shapeseek/recognition/cascades.h>
#include <shapeseek/recognition/recognizer_options.h>

// When a database is indexed, and with what.
namespace shapeseek {

// The database's writer, once the others have finished. The options' progress is told of the wait.
// Throws BusyError when their patience is over.
Writer awaitWriter(const Database& database, const RecognizerOptions& options);

// Stores the method and tasks that the options state.
// Throws UsageError if the database cannot be indexed with these options.
void configureIndex(Writer& writer, const RecognizerOptions& options);

// updateIndex() as the database's settings ask.
std::vector<Rejection> completeIndex(Writer& writer, const RecognizerOptions& options);

// Cascades on `snapshot`. If its records are outdated or unfinished, `snapshot` moves on to where
// they have been derived, unless that could only be done in memory.
Cascades::ConstPtr openCascades(const Database& database, Snapshot::ConstPtr& snapshot,
                                const RecognizerOptions& options);

}  // namespace shapeseek
