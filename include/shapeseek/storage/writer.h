#pragma once

#include <shapeseek/storage/database.h>

namespace shapeseek {
namespace sqlite {
class Transaction;
}

/** \brief A model that is ready to be stored. */
struct PackedModel {
  ModelInfo info;  ///< Its id is not used.
  Bytes geometry;  ///< From packGeometry().
  /** \brief Records that it has already, by the id of the training that they belong to. */
  std::map<std::int64_t, Records> records;
};

/** \brief How many models a long job puts into one transaction: enough to keep every core busy
 * between two commits, and few enough that an interruption loses only seconds. */
std::size_t modelsPerCommit();

/** \brief The only writer of a database, for as long as it lives. One thread uses it.
 *
 * Each call is one transaction, which is on the disk when the call returns and absent if it throws.
 * Readers go on meanwhile. It stores what it is given; updateIndex() makes new models ready.
 */
class Writer {
 public:
  /** \brief Creates the database if there is none, and waits up to `patience` seconds for another
   * writer to finish.
   * \throws BusyError if that does not.
   * \throws DatabaseError if the file is read-only, foreign, damaged or of a newer format. */
  explicit Writer(const Database& database, double patience = 0);

  ~Writer();
  Writer(Writer&&) noexcept;  ///< The other is then no writer.

  /** \brief Makes all later calls one transaction, which publish() commits and the writer's end
   * otherwise undoes. It is for changes whose halfway states would mislead a reader of the file. */
  void holdBack();

  /** \brief Commits what was held back, if anything. */
  void publish();

  /** \brief The present state. Unlike a true snapshot, its records follow later changes. */
  Snapshot::ConstPtr view() const;

  /** \brief Stores models. One whose name is taken replaces its namesake, which goes on answering
   * queries until the new one is ready. */
  void add(const std::vector<PackedModel>& models);

  /** \brief Stores another name, source path and hash, and other metadata, for stored models. */
  void amend(const std::vector<ModelInfo>& models);

  /** \brief Removes every version of the named models. */
  void remove(const std::vector<std::string>& names);

  /** \brief Takes back one add(). The version that the model replaced returns, if there is one. */
  void withdraw(std::int64_t id);

  /** \brief Stores a value for Snapshot::setting(). */
  void set(std::string_view name, std::string_view value);

  /** \brief Starts a training that has encoded nothing yet, and counts every model as seen. */
  void addTraining(const std::string& task, const std::string& recipe, const Records& learned);

  /** \brief Stores records, by the ids of their training and their model. Each of these trainings
   * has encoded every model up to the id `through` then. */
  void addRecords(const std::map<std::int64_t, std::map<std::int64_t, Records>>& records,
                  std::int64_t through);

  /** \brief Replaces a training's relations, which know of every change of the models then. */
  void setRelations(const Training& training, const Records& relations);

  /** \brief Counts no model as seen by any training, so that new ones are due. */
  void outdateTrainings();

  /** \brief Removes a training and its records. */
  void dropTraining(const Training& training);

  /** \brief Removes the old versions of the models whose new versions are ready. */
  void dropReplaced();

 private:
  void transact(const std::function<void()>& change);
  void putRecord(std::int64_t kind, std::int64_t id, std::string_view data);
  void putRecords(std::int64_t training, std::int64_t role, std::int64_t id,
                  const Records& records);
  void putFacts(const ModelInfo& model, std::int64_t geometry_hash);
  void eraseModel(std::int64_t id);
  void eraseKinds(std::int64_t training, std::int64_t role);

  std::shared_ptr<const sqlite::Connection> connection_;
  bool is_on_file_;
  std::unique_ptr<sqlite::Transaction> held_back_;
  mutable Snapshot::ConstPtr view_;
};

}  // namespace shapeseek
