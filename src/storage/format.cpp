#include "storage/format.h"

#include <shapeseek/storage/database.h>
#include <shapeseek/storage/hash.h>

#include <algorithm>
#include <format>

namespace shapeseek::format {
namespace {

constexpr std::int64_t kApplicationId = 0x5368536b;  // "ShSk"

constexpr std::array<std::string_view, 7> kSchema{
    "CREATE TABLE state (revision INTEGER, checksum INTEGER)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TABLE models (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, "
    "source_path TEXT, source_hash TEXT, points INTEGER, triangles INTEGER, diameter REAL, "
    "unit REAL, metadata BLOB, geometry_hash INTEGER, checksum INTEGER)",
    "CREATE INDEX models_by_name ON models (name)",
    "CREATE TABLE trainings (id INTEGER PRIMARY KEY AUTOINCREMENT, task TEXT, recipe TEXT, "
    "fingerprint INTEGER, seen_through INTEGER, encoded_through INTEGER, related INTEGER)",
    "CREATE TABLE kinds (id INTEGER PRIMARY KEY AUTOINCREMENT, training INTEGER, name TEXT, "
    "role INTEGER)",
    "CREATE TABLE records (key INTEGER PRIMARY KEY, checksum INTEGER, data BLOB)"};

// A table that was altered or made a view, or a trigger, could make a statement do anything.
bool hasSchema(const sqlite::Connection& connection) {
  std::vector<std::string> found;
  for (auto row = connection.query("SELECT sql FROM sqlite_schema WHERE name NOT GLOB 'sqlite_*'");
       row.step();)
    found.emplace_back(row.bytes(0));
  return std::is_permutation(found.begin(), found.end(), kSchema.begin(), kSchema.end());
}

// Of the small tables, which say what the records mean.
std::int64_t catalogueChecksum(const sqlite::Connection& connection) {
  std::uint64_t hash = 0;
  for (const char* sql :
       {"SELECT * FROM settings ORDER BY name", "SELECT * FROM trainings ORDER BY id",
        "SELECT * FROM kinds ORDER BY id"}) {
    for (auto row = connection.query(sql); row.step();) {
      for (int column = 0; column < row.columns(); ++column)
        hash = hashBytes(row.bytes(column), hash);
    }
  }
  return static_cast<std::int64_t>(hash);
}

}  // namespace

bool isBlank(const sqlite::Connection& connection) {
  return connection.run("SELECT count(*) FROM sqlite_schema") == 0 &&
         connection.run("PRAGMA application_id") == 0 && connection.run("PRAGMA user_version") == 0;
}

void check(const sqlite::Connection& connection) {
  if (connection.run("PRAGMA application_id") != kApplicationId) {
    connection.fail(isBlank(connection) ? "holds no models yet; index some into it"
                                        : "is another program's database; check the path");
  }
  const std::int64_t version = connection.run("PRAGMA user_version");
  if (version > kFormatVersion) {
    connection.fail(std::format("has format {}, and this release reads up to {}; upgrade shapeseek",
                                version, kFormatVersion));
  }
  if (version < 1 || !hasSchema(connection))
    connection.failAsDamaged("its tables are not those of its format");
  if (connection.run("SELECT checksum FROM state") != catalogueChecksum(connection))
    connection.failAsDamaged("its catalogue does not match its checksum");
}

void create(const sqlite::Connection& connection) {
  sqlite::Transaction transaction(connection);
  for (const std::string_view sql : kSchema)
    connection.run(sql);
  connection.script(std::format(
      "INSERT INTO state VALUES (0, 0); PRAGMA application_id = {}; PRAGMA user_version = 1",
      kApplicationId));
  seal(connection);
  transaction.commit();
}

void allowColor(const sqlite::Connection& connection) {
  connection.script("PRAGMA user_version = 2");
}

// The revision is random, so that a reader also notices when the file was swapped for another.
void seal(const sqlite::Connection& connection) {
  connection.run("UPDATE state SET revision = random(), checksum = ?",
                 catalogueChecksum(connection));
}

std::int64_t revision(const sqlite::Connection& connection) {
  return connection.run("SELECT revision FROM state");
}

Bytes packMetadata(const Metadata& metadata) {
  ByteWriter writer;
  writer.write(static_cast<std::uint32_t>(metadata.size()));
  for (const auto& [key, value] : metadata) {
    writer.write(key);
    writer.write(value);
  }
  return writer.take();
}

Metadata unpackMetadata(std::string_view packed) {
  ByteReader reader(packed);
  Metadata metadata;
  for (auto left = reader.read<std::uint32_t>(); left > 0; --left) {
    const std::string_view key = reader.readText();
    metadata.emplace(key, reader.readText());
  }
  return metadata;
}

std::int64_t modelChecksum(const ModelInfo& model, std::int64_t geometry_hash) {
  ByteWriter writer;
  writer.write(model.name);
  writer.write(model.source_path);
  writer.write(model.source_hash);
  writer.write(std::uint64_t{model.points});
  writer.write(std::uint64_t{model.triangles});
  writer.write(model.diameter);
  writer.write(model.unit.value_or(0));
  writer.write(packMetadata(model.metadata));
  writer.write(geometry_hash);
  return static_cast<std::int64_t>(hashBytes(writer.take(), model.id));
}

std::int64_t recordChecksum(std::int64_t key, std::string_view data) {
  return static_cast<std::int64_t>(hashBytes(data, key));
}

std::int64_t fingerprint(std::string_view recipe, const Records& learned) {
  std::uint64_t hash = hashBytes(recipe);
  for (const auto& [kind, data] : learned)
    hash = hashBytes(data, hashBytes(kind, hash));
  return static_cast<std::int64_t>(hash);
}

}  // namespace shapeseek::format
