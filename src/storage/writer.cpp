#include <shapeseek/storage/geometry_codec.h>
#include <shapeseek/storage/hash.h>
#include <shapeseek/storage/writer.h>

#include "storage/format.h"

#include <thread>

namespace shapeseek {
namespace {

// A table must not change under a query, so its ids are read to the end first.
std::vector<std::int64_t> allIds(sqlite::Statement rows) {
  std::vector<std::int64_t> ids;
  while (rows.step())
    ids.push_back(rows.integer(0));
  return ids;
}

}  // namespace

std::size_t modelsPerCommit() { return std::max(64U, 16 * std::thread::hardware_concurrency()); }

Writer::Writer(const Database& database, double patience)
    : connection_(database.openToWrite(patience)), is_on_file_(!database.path().empty()) {
  view();  // Refuses a damaged list of models before anything is written.
}

Writer::~Writer() = default;
Writer::Writer(Writer&&) noexcept = default;

void Writer::holdBack() {
  if (is_on_file_ && !held_back_)  // In memory, it would keep readers waiting.
    held_back_ = std::make_unique<sqlite::Transaction>(*connection_);
}

void Writer::publish() {
  if (const auto transaction = std::move(held_back_))
    transaction->commit();
}

Snapshot::ConstPtr Writer::view() const {
  if (!view_)
    view_ = std::make_shared<Snapshot>(connection_);
  return view_;
}

void Writer::add(const std::vector<PackedModel>& models) {
  if (models.empty())
    return;
  transact([&] {
    for (const PackedModel& model : models) {
      ModelInfo info = model.info;
      const std::string_view geometry = withoutPaint(model.geometry);
      const auto geometry_hash = static_cast<std::int64_t>(hashBytes(geometry));
      if (geometry.size() < model.geometry.size())
        format::allowColor(*connection_);
      info.id =
          connection_->run("INSERT INTO models (name, geometry_hash) VALUES (?, ?) RETURNING id",
                           info.name, geometry_hash);
      putFacts(info, geometry_hash);
      putRecord(format::kGeometryKind, info.id, model.geometry);
      for (const auto& [training, records] : model.records)
        putRecords(training, format::kOfEachModel, info.id, records);
    }
  });
}

void Writer::amend(const std::vector<ModelInfo>& models) {
  if (models.empty())
    return;
  transact([&] {
    for (const ModelInfo& model : models)
      putFacts(model, connection_->run("SELECT geometry_hash FROM models WHERE id = ?", model.id));
  });
}

void Writer::remove(const std::vector<std::string>& names) {
  if (names.empty())
    return;
  transact([&] {
    for (const std::string& name : names) {
      for (const auto id : allIds(connection_->query("SELECT id FROM models WHERE name = ?", name)))
        eraseModel(id);
    }
  });
}

void Writer::withdraw(std::int64_t id) {
  transact([&] { eraseModel(id); });
}

void Writer::set(std::string_view name, std::string_view value) {
  if (view()->setting(name) != value)
    transact([&] { connection_->run("REPLACE INTO settings VALUES (?, ?)", name, value); });
}

void Writer::addTraining(const std::string& task, const std::string& recipe,
                         const Records& learned) {
  transact([&] {
    const std::int64_t id = connection_->run(
        "INSERT INTO trainings SELECT NULL, ?, ?, ?, ifnull(max(id), 0), 0, 0 FROM models "
        "RETURNING id",
        task, recipe, format::fingerprint(recipe, learned));
    putRecords(id, format::kLearned, format::kNoModel, learned);
  });
}

void Writer::addRecords(const std::map<std::int64_t, std::map<std::int64_t, Records>>& records,
                        std::int64_t through) {
  transact([&] {
    for (const auto& [training, of_training] : records) {
      for (const auto& [id, of_model] : of_training)
        putRecords(training, format::kOfEachModel, id, of_model);
      connection_->run(
          "UPDATE trainings SET encoded_through = max(encoded_through, ?) WHERE id = ?", through,
          training);
    }
    connection_->run("UPDATE trainings SET related = 0");
  });
}

void Writer::setRelations(const Training& training, const Records& relations) {
  transact([&] {
    eraseKinds(training.id, format::kRelation);
    putRecords(training.id, format::kRelation, format::kNoModel, relations);
    connection_->run("UPDATE trainings SET related = 1 WHERE id = ?", training.id);
  });
}

void Writer::outdateTrainings() {
  transact([&] { connection_->run("UPDATE trainings SET seen_through = 0"); });
}

void Writer::dropTraining(const Training& training) {
  transact([&] {
    for (const format::Role role : {format::kOfEachModel, format::kLearned, format::kRelation})
      eraseKinds(training.id, role);
    connection_->run("DELETE FROM trainings WHERE id = ?", training.id);
  });
}

void Writer::dropReplaced() {
  const std::vector<std::int64_t> ids = view()->replaced();
  if (ids.empty())
    return;
  transact([&] {
    for (const std::int64_t id : ids)
      eraseModel(id);
  });
}

void Writer::transact(const std::function<void()>& change) {
  view_.reset();
  std::optional<sqlite::Transaction> own;
  if (!held_back_)
    own.emplace(*connection_);
  change();
  format::seal(*connection_);
  if (own)
    own->commit();
}

void Writer::putRecord(std::int64_t kind, std::int64_t id, std::string_view data) {
  const std::int64_t key = format::recordKey(kind, id);
  connection_->run("REPLACE INTO records VALUES (?, ?, ?)", key, format::recordChecksum(key, data),
                   sqlite::Blob{data});
}

void Writer::putRecords(std::int64_t training, std::int64_t role, std::int64_t id,
                        const Records& records) {
  for (const auto& [name, data] : records) {
    std::int64_t kind = connection_->run(
        "SELECT id FROM kinds WHERE training = ? AND name = ? AND role = ?", training, name, role);
    if (kind == 0) {
      kind = connection_->run("INSERT INTO kinds VALUES (NULL, ?, ?, ?) RETURNING id", training,
                              name, role);
    }
    putRecord(kind, id, data);
  }
}

void Writer::putFacts(const ModelInfo& model, std::int64_t geometry_hash) {
  connection_->run(
      "UPDATE models SET name = ?, source_path = ?, source_hash = ?, points = ?, triangles = ?, "
      "diameter = ?, unit = ?, metadata = ?, checksum = ? WHERE id = ?",
      model.name, model.source_path, model.source_hash, static_cast<std::int64_t>(model.points),
      static_cast<std::int64_t>(model.triangles), std::optional(model.diameter), model.unit,
      sqlite::Blob{format::packMetadata(model.metadata)},
      format::modelChecksum(model, geometry_hash), model.id);
}

void Writer::eraseModel(std::int64_t id) {
  std::vector<std::int64_t> kinds = allIds(connection_->query("SELECT id FROM kinds"));
  kinds.push_back(format::kGeometryKind);
  for (const std::int64_t kind : kinds)
    connection_->run("DELETE FROM records WHERE key = ?", format::recordKey(kind, id));
  connection_->run("DELETE FROM models WHERE id = ?", id);
  connection_->run("UPDATE trainings SET related = 0");
}

void Writer::eraseKinds(std::int64_t training, std::int64_t role) {
  for (const std::int64_t kind : allIds(connection_->query(
           "SELECT id FROM kinds WHERE training = ? AND role = ?", training, role))) {
    connection_->run("DELETE FROM records WHERE key BETWEEN ? AND ?", format::recordKey(kind, 0),
                     format::recordKey(kind, format::kLastModel));
    connection_->run("DELETE FROM kinds WHERE id = ?", kind);
  }
}

}  // namespace shapeseek
