#pragma once

#include <shapeseek/storage/collection.h>
#include <shapeseek/storage/training.h>

namespace shapeseek {
namespace sqlite {
class Connection;
}

/** \brief A database as it was at one moment, whatever is written afterwards.
 *
 * Besides the Collection that queries see, it shows what indexing has left unfinished. Every record
 * is checked against its checksum as it is read; damage throws DatabaseError.
 */
class Snapshot : public Collection {
 public:
  /** \brief Snapshots are shared and never change. */
  using ConstPtr = std::shared_ptr<const Snapshot>;

  /** \brief Reads the catalogue. Database::snapshot() and Writer::view() call this. */
  explicit Snapshot(std::shared_ptr<const sqlite::Connection> connection);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;

  /** \name What queries see */
  ///@{
  const std::vector<ModelInfo>& models() const override { return ready_ ? *ready_ : stored_; }
  Shape geometry(std::size_t model) const override;
  Paint paint(std::size_t model) const override;
  Bytes record(std::size_t model, std::string_view kind) const override;
  void forEachRecord(
      std::string_view kind,
      const std::function<void(std::size_t, std::string_view)>& visit) const override;
  Bytes sharedRecord(std::string_view kind) const override;
  ///@}

  /** \brief The newest version of every model, ready for queries or not, ordered like models(). */
  const std::vector<ModelInfo>& stored() const { return stored_; }

  /** \brief The models of stored(), in the order of their names. */
  const std::vector<const ModelInfo*>& byName() const { return by_name_; }

  /** \brief The model of that name in stored(), or null. */
  const ModelInfo* find(std::string_view name) const;

  /** \brief The model of that name in stored().
   * \throws UsageError if there is none. */
  const ModelInfo& at(std::string_view name) const;

  /** \brief The geometry of at(), or of its older version while that is the one that answers. */
  Shape shapeOf(std::string_view name) const;

  /** \brief The file's format, up to kFormatVersion. */
  std::int64_t formatVersion() const;

  /** \brief How many of stored() wait for their records, because indexing runs or was stopped. */
  std::size_t waiting() const { return waiting_; }

  /** \brief The ids of old versions that no query needs, since a newer one is ready. */
  const std::vector<std::int64_t>& replaced() const { return replaced_; }

  /** \brief The ids above `id`, ascending, those of versions that are being replaced included. */
  std::vector<std::int64_t> idsAfter(std::int64_t id) const;

  /** \brief The geometry of the model with that id, as packGeometry() made it. */
  Bytes packedGeometry(std::int64_t id) const;

  /** \brief Every training, the oldest first. */
  const std::vector<Training>& trainings() const { return trainings_; }

  /** \brief The training that a task's queries use, or null. */
  const Training* inForce(std::string_view task) const;

  /** \brief A task's latest training, or null. It comes into force when it has caught up. */
  const Training* newest(std::string_view task) const;

  /** \brief What a training learned. */
  Records learned(const Training& training) const;

  /** \brief The records that a training made of the model with that id; none if it has not. */
  Records encoded(const Training& training, std::int64_t id) const;

  /** \brief What Writer::set() stored; empty if nothing. */
  std::string setting(std::string_view name) const;

  /** \brief Differs after every commit. */
  std::int64_t revision() const { return revision_; }

  /** \brief The bytes of each kind of record in use, and of "geometry". */
  std::map<std::string, std::size_t> sizes() const;

  /** \brief Reads the whole database.
   * \throws DatabaseError at the first damage. */
  void verify() const;

 private:
  struct Kind {
    std::int64_t id;
    std::int64_t training;
    std::string name;
    std::int64_t role;
  };

  struct Lookup;

  void readTrainings();
  void readModels();
  bool isInForce(const Kind& kind) const;
  const Kind* findKind(std::string_view name, bool shared) const;
  std::optional<Bytes> tryRead(std::int64_t kind, std::int64_t id) const;
  Bytes read(std::int64_t kind, std::int64_t id) const;

  std::shared_ptr<const sqlite::Connection> connection_;
  std::int64_t revision_;
  std::shared_ptr<Lookup> lookup_;
  std::vector<Training> trainings_;
  std::vector<Kind> kinds_;
  std::vector<ModelInfo> stored_;
  std::optional<std::vector<ModelInfo>> ready_;  // Where they are not the same as stored_.
  std::vector<const ModelInfo*> by_name_;
  std::vector<std::int64_t> replaced_;
  std::size_t waiting_ = 0;
};

}  // namespace shapeseek
