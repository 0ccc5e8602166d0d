#pragma once

#include <shapeseek/common/error.h>
#include <shapeseek/storage/snapshot.h>

#include <filesystem>

namespace shapeseek {

/** \brief The newest format of database that this release reads, and the one that it writes. */
inline constexpr int kFormatVersion = 2;

/** \brief Another writer did not finish in the time allowed. */
class BusyError : public DatabaseError {
 public:
  using DatabaseError::DatabaseError;
};

/** \brief Where a database is: in one SQLite file, or in memory. Copies name the same database.
 *
 * It is read through a Snapshot and changed through a Writer, from any threads and processes.
 * Nothing is opened before one of them is made, and only a Writer creates a file.
 */
class Database {
 public:
  /** \brief A new, empty database in memory. Each of its snapshots is a copy. */
  Database();

  /** \brief The database in a file, which need not exist yet. */
  explicit Database(std::filesystem::path path);

  /** \brief Whether the file begins as an SQLite database does. */
  static bool isDatabaseFile(const std::filesystem::path& path);

  /** \brief Empty for a database in memory. */
  const std::filesystem::path& path() const { return path_; }

  /** \brief What is committed now.
   * \throws DatabaseError if the file is missing, foreign, damaged or of a newer format. */
  Snapshot::ConstPtr snapshot() const;

  /** \brief Snapshot::revision() of what is committed now, without the cost of a snapshot. */
  std::int64_t revision() const;

  /** \brief Whether this process may change it. */
  bool isWritable() const;

  /** \brief A separate database in memory that starts as what is committed now. */
  Database copyInMemory() const;

 private:
  friend class Writer;
  struct Memory;

  explicit Database(std::shared_ptr<const sqlite::Connection> in_memory);

  std::shared_ptr<const sqlite::Connection> openToRead() const;

  // Waits for other writers. The connection keeps them out for as long as it lives.
  std::shared_ptr<const sqlite::Connection> openToWrite(double patience) const;

  std::filesystem::path path_;
  std::shared_ptr<Memory> memory_;
};

}  // namespace shapeseek
