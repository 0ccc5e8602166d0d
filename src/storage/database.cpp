#include <shapeseek/common/error.h>
#include <shapeseek/storage/database.h>

#include "storage/format.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <thread>

namespace shapeseek {
namespace {

using sqlite::Connection;

// The pages of a deleted record need no wiping, and the log shrinks again after a large change.
constexpr const char* kFilePragmas =
    "PRAGMA secure_delete = OFF; PRAGMA cell_size_check = ON; PRAGMA journal_size_limit = 16777216";

// Each page is read by a call of its own, and most records fill several. The pages of an old
// training go back to the disk. This must precede the first write.
constexpr const char* kLayoutPragmas = "PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL";

bool mayWrite(const std::filesystem::path& path) {
  return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0;
}

// SQLite would wait for ever on a pipe, and takes a file of one byte for an empty one.
void checkIsOrdinaryFile(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error == std::errc::no_such_file_or_directory)
    throw DatabaseError(path.string() +
                        ": no such database; check the path, or index models first");
  if (error == std::errc::permission_denied)
    throw DatabaseError(path.string() + ": " + error.message());
  if (error || size == 1) {
    throw DatabaseError(
        path.string() +
        ": is not a database file; check the path, and that the database comes first");
  }
}

// Whether a write-ahead log beside the file holds anything, or may be in use.
bool hasLog(const std::filesystem::path& path) {
  const std::string file = std::filesystem::canonical(path);
  std::error_code missing;
  const bool is_empty = std::filesystem::is_empty(file + "-wal", missing);
  return !missing && (!is_empty || std::filesystem::exists(file + "-shm"));
}

// SQLite notices pages that are missing, but fills up a part of one with zeros. Such a part is no
// damage while the log holds the page.
void checkIsSound(const Connection& connection, const std::filesystem::path& path) {
  format::check(connection);
  std::error_code missing;
  const std::uintmax_t size = std::filesystem::file_size(path, missing);
  if (!missing && size % connection.run("PRAGMA page_size") != 0 &&
      (std::filesystem::is_empty(connection.logPath(), missing) || missing))
    connection.failAsDamaged("it is cut short");
}

std::shared_ptr<const Connection> beginReading(const std::filesystem::path& path,
                                               Connection::Mode mode) {
  auto connection = std::make_shared<Connection>(path, mode);
  connection->script(kFilePragmas);
  connection->script("BEGIN");  // Never ended: it is what keeps the view still.
  checkIsSound(*connection, path);
  return connection;
}

void waitForTurn(const Connection& connection, double patience, const std::function<bool()>& take) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(patience);
  while (!take()) {
    if (std::chrono::steady_clock::now() >= deadline) {
      throw BusyError(connection.label() +
                      ": another writer is changing it; try again when that has finished");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

// A connection, and the lock that keeps other writers out between its transactions. The lock is on
// the write-ahead log: that exists while any connection does, and SQLite keeps no lock of its own
// there, which closing a second descriptor would drop.
class FileWriter {
 public:
  FileWriter(const std::filesystem::path& path, double patience)
      : connection_(path, Connection::Mode::kCreate) {
    connection_.script(kFilePragmas);
    waitForTurn(connection_, patience, [&] { return startLog(path); });

    log_.reset(std::fopen(connection_.logPath().c_str(), "r+e"));
    if (!log_)
      connection_.fail("its file system allows no write-ahead log; write it on a local disk");
    waitForTurn(connection_, patience,
                [&] { return flock(fileno(log_.get()), LOCK_EX | LOCK_NB) == 0; });
    if (format::isBlank(connection_))
      format::create(connection_);
  }

  // A forked child shares the lock, which would otherwise last as long as the child does.
  ~FileWriter() {
    if (!connection_.isInherited())
      flock(fileno(log_.get()), LOCK_UN);
  }

  const Connection& connection() const { return connection_; }

 private:
  // False if another writer is setting up the same new file. Each then holds a read lock that it
  // wants to raise, so SQLite turns one away at once and does not wait.
  bool startLog(const std::filesystem::path& path) const {
    try {
      if (checkIsBlank(path))
        connection_.script(kLayoutPragmas);
      connection_.script("PRAGMA journal_mode = WAL; SELECT count(*) FROM sqlite_schema");
      return true;
    } catch (const BusyError&) {
      return false;
    }
  }

  // Throws if it is neither blank nor sound. Another writer may be at work meanwhile.
  bool checkIsBlank(const std::filesystem::path& path) const {
    const sqlite::Transaction reading(connection_, sqlite::Transaction::Kind::kRead);
    if (format::isBlank(connection_))
      return true;
    checkIsSound(connection_, path);
    return false;
  }

  Connection connection_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> log_{nullptr, std::fclose};
};

}  // namespace

struct Database::Memory {
  std::shared_ptr<const Connection> connection;
  std::atomic<bool> has_writer = false;
};

Database::Database() : Database(std::make_shared<const Connection>()) {
  format::create(*memory_->connection);
}

Database::Database(std::filesystem::path path) : path_(std::move(path)) {
  if (path_.empty())
    throw UsageError("the path of the database is empty");
}

Database::Database(std::shared_ptr<const Connection> in_memory)
    : memory_(std::make_shared<Memory>()) {
  memory_->connection = std::move(in_memory);
}

bool Database::isDatabaseFile(const std::filesystem::path& path) {
  return std::filesystem::is_regular_file(path) && Connection::hasHeader(path);
}

Snapshot::ConstPtr Database::snapshot() const {
  return std::make_shared<Snapshot>(memory_ ? memory_->connection->copyInMemory() : openToRead());
}

std::int64_t Database::revision() const { return format::revision(*openToRead()); }

bool Database::isWritable() const {
  if (memory_)
    return true;
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(path_, error);
  return error || (mayWrite(real) && mayWrite(real.parent_path()));
}

Database Database::copyInMemory() const { return Database(openToRead()->copyInMemory()); }

std::shared_ptr<const Connection> Database::openToRead() const {
  if (memory_)
    return memory_->connection;
  checkIsOrdinaryFile(path_);
  // A reader that may write folds the log into the file if it is the last to close.
  try {
    if (isWritable())
      return beginReading(path_, Connection::Mode::kReadWrite);
  } catch (const sqlite::DiskError&) {  // NOLINT(bugprone-empty-catch): a full disk is read-only.
  }
  // One that may not cannot make a log, and needs none unless a writer has.
  try {
    if (hasLog(path_))
      return beginReading(path_, Connection::Mode::kReadOnly);
  } catch (const DatabaseError&) {
    if (hasLog(path_))  // Otherwise that writer has just finished, and taken its log away.
      throw;
  }
  return beginReading(path_, Connection::Mode::kImmutable);
}

std::shared_ptr<const Connection> Database::openToWrite(double patience) const {
  if (memory_) {
    memory_->connection->checkIsOwn();
    waitForTurn(*memory_->connection, patience,
                [&] { return !memory_->has_writer.exchange(true); });
    return {memory_->connection.get(),
            [memory = memory_](const Connection*) { memory->has_writer = false; }};
  }
  if (std::error_code error; std::filesystem::exists(path_, error))
    checkIsOrdinaryFile(path_);
  if (!isWritable())
    throw DatabaseError(path_.string() + ": it or its folder is read-only; change a copy");
  const auto writer = std::make_shared<FileWriter>(path_, patience);
  return {writer, &writer->connection()};
}

}  // namespace shapeseek
