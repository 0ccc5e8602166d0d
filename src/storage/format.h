#pragma once

#include "storage/sqlite.h"

#include <shapeseek/storage/collection.h>
#include <shapeseek/storage/training.h>

// The layout of the file, which docs/database.md describes.
namespace shapeseek::format {

// The kind of the records that hold packed geometry.
inline constexpr std::int64_t kGeometryKind = 0;

// The model of the records that belong to no single model.
inline constexpr std::int64_t kNoModel = 0;

inline constexpr std::int64_t kLastModel = 0xffffffff;

// What the records of a kind are.
enum Role : std::int64_t { kOfEachModel, kLearned, kRelation };

// Records lie in the order of their keys, so that reading one kind touches no other.
inline std::int64_t recordKey(std::int64_t kind, std::int64_t model) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(kind) << 32U) | model;
}

// Whether the database holds nothing at all, not even the tables.
bool isBlank(const sqlite::Connection& connection);

// Throws DatabaseError unless the database has this release's format and a sound catalogue.
void check(const sqlite::Connection& connection);

// Gives a blank database its tables.
void create(const sqlite::Connection& connection);

// Raises the format to the first that holds colour, within the transaction that stores some. Until
// then the file keeps format 1, which older releases read too.
void allowColor(const sqlite::Connection& connection);

// Ends a change, within its transaction: gives the database a new revision and checksum.
void seal(const sqlite::Connection& connection);

// Changes with every commit.
std::int64_t revision(const sqlite::Connection& connection);

Bytes packMetadata(const Metadata& metadata);
Metadata unpackMetadata(std::string_view packed);

// Of a row of the table of models.
std::int64_t modelChecksum(const ModelInfo& model, std::int64_t geometry_hash);

// Of a row of the table of records.
std::int64_t recordChecksum(std::int64_t key, std::string_view data);

// Of a training.
std::int64_t fingerprint(std::string_view recipe, const Records& learned);

}  // namespace shapeseek::format
