#include <shapeseek/common/error.h>
#include <shapeseek/storage/geometry_codec.h>
#include <shapeseek/storage/snapshot.h>

#include "storage/format.h"

#include <oneapi/tbb/mutex.h>
#include <format>

#include <algorithm>
#include <deque>
#include <unordered_map>

namespace shapeseek {
namespace {

void checkSum(const sqlite::Connection& connection, std::int64_t key, std::int64_t checksum,
              std::string_view data) {
  if (checksum != format::recordChecksum(key, data))
    connection.failAsDamaged("a record does not match its checksum");
}

// The data of a row of (key, checksum, data).
std::string_view checkedData(const sqlite::Connection& connection, const sqlite::Statement& row) {
  checkSum(connection, row.integer(0), row.integer(1), row.bytes(2));
  return row.bytes(2);
}

// A row of the table of models.
struct Version {
  ModelInfo model;
  std::int64_t geometry_hash = 0;
  std::int64_t successor = 0;  // The next id with the same name, if there is one.
  std::size_t name_rank = 0;   // Among the names.
};

Version checkedVersion(const sqlite::Connection& connection, const sqlite::Statement& row) {
  ModelInfo model;
  model.id = row.integer(0);
  model.name = row.bytes(1);
  model.source_path = row.bytes(2);
  model.source_hash = row.bytes(3);
  model.points = row.integer(4);
  model.triangles = row.integer(5);
  model.diameter = row.real(6);
  if (row.real(7) > 0)
    model.unit = row.real(7);
  model.metadata = format::unpackMetadata(row.bytes(8));
  if (row.integer(10) != format::modelChecksum(model, row.integer(9)))
    connection.failAsDamaged("a model's entry does not match its checksum");
  return {std::move(model), row.integer(9)};
}

// Finds the successors and the names' ranks, and returns the number of names.
std::size_t linkVersions(std::vector<Version*> versions) {
  std::sort(versions.begin(), versions.end(), [](const Version* a, const Version* b) {
    const int order = a->model.name.compare(b->model.name);
    return order != 0 ? order < 0 : a->model.id < b->model.id;
  });
  std::size_t names = 0;
  for (std::size_t i = 0; i < versions.size(); ++i) {
    versions[i]->name_rank = names;
    if (i + 1 < versions.size() && versions[i + 1]->model.name == versions[i]->model.name)
      versions[i]->successor = versions[i + 1]->model.id;
    else
      ++names;
  }
  return names;
}

}  // namespace

// A query may read thousands of records from all its threads. They take turns at one statement, and
// under a lock that spins first: a turn is shorter than putting a thread to sleep.
struct Snapshot::Lookup {
  explicit Lookup(const sqlite::Connection& connection)
      : row(connection, "SELECT checksum, data FROM records WHERE key = ?") {}

  std::optional<std::pair<std::int64_t, Bytes>> find(std::int64_t key) {
    const std::lock_guard lock(turn);
    const std::unique_ptr<sqlite::Statement, void (*)(sqlite::Statement*)> reset(
        &row, [](sqlite::Statement* used) { used->reset(); });
    row.bind(key);
    if (!row.step())
      return std::nullopt;
    return std::pair(row.integer(0), Bytes(row.bytes(1)));
  }

  tbb::mutex turn;
  sqlite::Statement row;
};

Snapshot::Snapshot(std::shared_ptr<const sqlite::Connection> connection)
    : connection_(std::move(connection)),
      revision_(format::revision(*connection_)),
      lookup_(std::make_shared<Lookup>(*connection_)) {
  readTrainings();
  readModels();
}

void Snapshot::readTrainings() {
  for (auto row = connection_->query("SELECT * FROM trainings ORDER BY id"); row.step();) {
    trainings_.push_back({row.integer(0), std::string(row.bytes(1)), std::string(row.bytes(2)),
                          row.integer(3), row.integer(4), row.integer(5), row.integer(6) != 0});
  }
  for (auto row = connection_->query("SELECT * FROM kinds"); row.step();)
    kinds_.push_back({row.integer(0), row.integer(1), std::string(row.bytes(2)), row.integer(3)});
}

void Snapshot::readModels() {
  std::int64_t ready_through = trainings_.empty() ? 0 : format::kLastModel;
  for (const Training& training : trainings_)
    ready_through = std::min(ready_through, inForce(training.task)->encoded_through);

  std::deque<Version> rows;
  std::vector<Version*> versions;
  bool is_settled = true;
  for (auto row = connection_->query("SELECT * FROM models"); row.step();) {
    versions.push_back(&rows.emplace_back(checkedVersion(*connection_, row)));
    is_settled = is_settled && rows.back().model.id <= ready_through;
  }
  by_name_.resize(linkVersions(versions));
  // Names only order models whose geometry is the same to the last bit.
  std::sort(versions.begin(), versions.end(), [](const Version* a, const Version* b) {
    return std::tie(a->geometry_hash, a->name_rank) < std::tie(b->geometry_hash, b->name_rank);
  });

  if (!is_settled)
    ready_.emplace();
  stored_.reserve(by_name_.size());
  for (Version* version : versions) {
    const bool is_ready = version->model.id <= ready_through;
    if (version->successor != 0 && version->successor <= ready_through)
      replaced_.push_back(version->model.id);
    else if (is_ready && ready_)
      ready_->push_back(version->model);
    if (version->successor == 0) {
      waiting_ += is_ready ? 0 : 1;
      by_name_[version->name_rank] = &stored_.emplace_back(std::move(version->model));
    }
  }
}

Shape Snapshot::geometry(std::size_t model) const {
  return unpackGeometry(packedGeometry(models().at(model).id));
}

Paint Snapshot::paint(std::size_t model) const {
  return unpackPaint(packedGeometry(models().at(model).id));
}

std::int64_t Snapshot::formatVersion() const { return connection_->run("PRAGMA user_version"); }

Bytes Snapshot::record(std::size_t model, std::string_view kind) const {
  const Kind* found = findKind(kind, false);
  if (found == nullptr)
    connection_->failAsDamaged(std::format("it has no records of kind {}", kind));
  return read(found->id, models().at(model).id);
}

void Snapshot::forEachRecord(
    std::string_view kind, const std::function<void(std::size_t, std::string_view)>& visit) const {
  std::unordered_map<std::int64_t, std::size_t> unvisited;
  for (std::size_t i = 0; i < models().size(); ++i)
    unvisited.emplace(models()[i].id, i);
  if (const Kind* found = findKind(kind, false)) {
    auto row = connection_->query("SELECT * FROM records WHERE key BETWEEN ? AND ?",
                                  format::recordKey(found->id, 1),
                                  format::recordKey(found->id, format::kLastModel));
    while (row.step()) {
      if (const auto model = unvisited.extract(row.integer(0) & format::kLastModel))
        visit(model.mapped(), checkedData(*connection_, row));
    }
  }
  if (!unvisited.empty())
    connection_->failAsDamaged(std::format("records of kind {} are missing", kind));
}

Bytes Snapshot::sharedRecord(std::string_view kind) const {
  const Kind* found = findKind(kind, true);
  return found != nullptr ? read(found->id, format::kNoModel) : Bytes();
}

const ModelInfo* Snapshot::find(std::string_view name) const {
  const auto found = std::partition_point(
      by_name_.begin(), by_name_.end(), [&](const ModelInfo* model) { return model->name < name; });
  return found != by_name_.end() && (*found)->name == name ? *found : nullptr;
}

const ModelInfo& Snapshot::at(std::string_view name) const {
  if (const ModelInfo* model = find(name))
    return *model;
  throw UsageError(std::format("no stored model is named '{}'", name));
}

Shape Snapshot::shapeOf(std::string_view name) const {
  std::int64_t id = at(name).id;
  for (std::size_t i = 0; ready_ && i < ready_->size(); ++i)
    id = (*ready_)[i].name == name ? (*ready_)[i].id : id;
  return unpackGeometry(packedGeometry(id));
}

std::vector<std::int64_t> Snapshot::idsAfter(std::int64_t id) const {
  std::vector<std::int64_t> ids;
  for (auto row = connection_->query("SELECT id FROM models WHERE id > ? ORDER BY id", id);
       row.step();)
    ids.push_back(row.integer(0));
  return ids;
}

Bytes Snapshot::packedGeometry(std::int64_t id) const { return read(format::kGeometryKind, id); }

const Training* Snapshot::inForce(std::string_view task) const {
  const Training* farthest = nullptr;
  for (const Training& training : trainings_) {
    if (training.task == task &&
        (farthest == nullptr || training.encoded_through >= farthest->encoded_through))
      farthest = &training;
  }
  return farthest;
}

const Training* Snapshot::newest(std::string_view task) const {
  const auto found = std::find_if(trainings_.rbegin(), trainings_.rend(),
                                  [&](const Training& training) { return training.task == task; });
  return found != trainings_.rend() ? &*found : nullptr;
}

Records Snapshot::learned(const Training& training) const {
  Records records;
  for (const Kind& kind : kinds_) {
    if (kind.training == training.id && kind.role == format::kLearned)
      records[kind.name] = read(kind.id, format::kNoModel);
  }
  return records;
}

Records Snapshot::encoded(const Training& training, std::int64_t id) const {
  Records records;
  for (const Kind& kind : kinds_) {
    if (kind.training != training.id || kind.role != format::kOfEachModel)
      continue;
    if (std::optional<Bytes> data = tryRead(kind.id, id))
      records[kind.name] = std::move(*data);
  }
  return records;
}

std::string Snapshot::setting(std::string_view name) const {
  auto row = connection_->query("SELECT value FROM settings WHERE name = ?", name);
  return std::string(row.step() ? row.bytes(0) : "");
}

std::map<std::string, std::size_t> Snapshot::sizes() const {
  const auto size_of = [&](std::int64_t kind) {
    return connection_->run("SELECT sum(length(data)) FROM records WHERE key BETWEEN ? AND ?",
                            format::recordKey(kind, 0),
                            format::recordKey(kind, format::kLastModel));
  };
  std::map<std::string, std::size_t> sizes{{"geometry", size_of(format::kGeometryKind)}};
  for (const Kind& kind : kinds_) {
    if (isInForce(kind))
      sizes[kind.name] += size_of(kind.id);
  }
  return sizes;
}

void Snapshot::verify() const {
  if (auto row = connection_->query("PRAGMA integrity_check(1)");
      row.step() && row.bytes(0) != "ok")
    connection_->failAsDamaged("SQLite's pages are not in order");
  for (auto row = connection_->query("SELECT * FROM records"); row.step();)
    checkedData(*connection_, row);
  for (const std::int64_t id : idsAfter(0)) {
    const Bytes packed = packedGeometry(id);
    unpackGeometry(packed);
    unpackPaint(packed);
  }
  for (const Training& training : trainings_) {
    if (format::fingerprint(training.recipe, learned(training)) != training.fingerprint)
      connection_->failAsDamaged("a training does not match its fingerprint");
  }
  for (const Kind& kind : kinds_) {
    if (kind.role != format::kOfEachModel)
      read(kind.id, format::kNoModel);
    else if (isInForce(kind))
      forEachRecord(kind.name, [](std::size_t, std::string_view) {});
  }
}

bool Snapshot::isInForce(const Kind& kind) const {
  return std::any_of(trainings_.begin(), trainings_.end(), [&](const Training& training) {
    return training.id == kind.training && inForce(training.task) == &training;
  });
}

const Snapshot::Kind* Snapshot::findKind(std::string_view name, bool shared) const {
  for (const Kind& kind : kinds_) {
    if (kind.name == name && (kind.role != format::kOfEachModel) == shared && isInForce(kind))
      return &kind;
  }
  return nullptr;
}

std::optional<Bytes> Snapshot::tryRead(std::int64_t kind, std::int64_t id) const {
  const std::int64_t key = format::recordKey(kind, id);
  connection_->checkIsOwn();
  auto found = lookup_->find(key);
  if (!found)
    return std::nullopt;
  checkSum(*connection_, key, found->first, found->second);
  return std::move(found->second);
}

Bytes Snapshot::read(std::int64_t kind, std::int64_t id) const {
  std::optional<Bytes> data = tryRead(kind, id);
  if (!data)
    connection_->failAsDamaged("a record is missing");
  return std::move(*data);
}

}  // namespace shapeseek
