#pragma once

#include <shapeseek/common/error.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "common/fork.h"

struct sqlite3;
struct sqlite3_stmt;

// Owners of SQLite's handles, which turn its result codes into DatabaseError.
namespace shapeseek::sqlite {

class Connection;

// Connections call it before they open.
void prepareForForks();

// The disk is full, or has failed.
class DiskError : public DatabaseError {
 public:
  using DatabaseError::DatabaseError;
};

// Bytes to bind as a blob, where a plain string is bound as text.
struct Blob {
  std::string_view bytes;
};

// A prepared statement, for one thread at a time.
class Statement {
 public:
  Statement(const Connection& connection, std::string_view sql);
  Statement(Statement&&) = default;
  ~Statement();

  // Binds the next parameter. Text and blobs must outlive the last step.
  void bind(std::int64_t value);
  void bind(std::optional<double> value);
  void bind(std::string_view text);
  void bind(Blob blob);

  // Moves to the next row; false if there is none.
  bool step();

  // Lets go of the current row, and starts again with the first parameter.
  void reset();

  // Columns of the current row. Bytes die with the next step.
  int columns() const;
  std::int64_t integer(int column) const;
  double real(int column) const;
  std::string_view bytes(int column) const;

 private:
  const Connection* connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
  int bound_ = 0;
};

// Threads may share a connection, and then see the same transaction.
class Connection {
 public:
  enum class Mode { kCreate, kReadWrite, kReadOnly, kImmutable };

  // An empty database in memory.
  Connection();

  Connection(const std::filesystem::path& path, Mode mode);
  ~Connection();

  // Whether it was opened before a fork that led to this process. It is then neither used nor
  // closed, since either could damage the parent's database.
  bool isInherited() const { return fork_depth_ != forkDepth(); }

  // Throws DatabaseError if it is.
  void checkIsOwn() const;

  // Whether a file begins as a database does.
  static bool hasHeader(const std::filesystem::path& path);

  // Runs statements that have no parameters.
  void script(const std::string& sql) const;

  template <typename... Values>
  Statement query(std::string_view sql, const Values&... values) const {
    Statement statement(*this, sql);
    (statement.bind(values), ...);
    return statement;
  }

  // Runs a statement to its end. Returns the first column of its first row, or 0.
  template <typename... Values>
  std::int64_t run(std::string_view sql, const Values&... values) const {
    Statement statement = query(sql, values...);
    if (!statement.step())
      return 0;
    const std::int64_t first = statement.integer(0);
    while (statement.step()) {
    }
    return first;
  }

  // What is committed, as a new database in memory.
  std::shared_ptr<Connection> copyInMemory() const;

  // Where SQLite keeps the write-ahead log of a database on a file.
  std::string logPath() const;

  // How messages name the database.
  const std::string& label() const { return label_; }

  // Throws DatabaseError, naming the database.
  [[noreturn]] void fail(std::string_view cause) const;

  // Throws DatabaseError, with the remedy for damage.
  [[noreturn]] void failAsDamaged(std::string_view finding) const;

 private:
  friend class Statement;
  friend class Transaction;

  void open(const std::string& uri, int flags);
  void check(int result) const;

  unsigned fork_depth_ = forkDepth();
  std::string label_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  mutable std::mutex writing_;  // Keeps copyInMemory() out of another thread's transaction.
};

// A transaction, which is rolled back unless it was committed.
class Transaction {
 public:
  enum class Kind { kRead, kWrite };

  explicit Transaction(const Connection& connection, Kind kind = Kind::kWrite);
  ~Transaction();
  void commit();

 private:
  const Connection& connection_;
  std::unique_lock<std::mutex> lock_;
};

}  // namespace shapeseek::sqlite
