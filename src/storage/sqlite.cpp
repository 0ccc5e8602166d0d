#include "storage/sqlite.h"

#include <shapeseek/storage/database.h>

#include <sqlite3.h>
#include <format>

namespace shapeseek::sqlite {
namespace {

// Only SQLite's own short locks are waited for here, such as that of a closing checkpoint.
constexpr int kBusyMilliseconds = 60'000;

// Every byte is escaped, so that no file name reads as an option, or as ":memory:".
std::string fileUri(const std::filesystem::path& path) {
  std::string uri = "file:";
  for (const unsigned char byte : std::filesystem::absolute(path).string())
    uri += std::format("%{:02x}", byte);
  return uri;
}

}  // namespace

Statement::Statement(const Connection& connection, std::string_view sql)
    : connection_(&connection), handle_(nullptr, sqlite3_finalize) {
  connection.checkIsOwn();
  sqlite3_stmt* handle = nullptr;
  connection.check(sqlite3_prepare_v2(connection.handle_.get(), sql.data(),
                                      static_cast<int>(sql.size()), &handle, nullptr));
  handle_.reset(handle);
}

Statement::~Statement() {
  if (connection_->isInherited())
    std::ignore = handle_.release();
}

void Statement::bind(std::int64_t value) {
  connection_->check(sqlite3_bind_int64(handle_.get(), ++bound_, value));
}

void Statement::bind(std::optional<double> value) {
  ++bound_;  // An unbound parameter is NULL.
  if (value)
    connection_->check(sqlite3_bind_double(handle_.get(), bound_, *value));
}

void Statement::bind(std::string_view text) {
  connection_->check(sqlite3_bind_text64(handle_.get(), ++bound_, text.empty() ? "" : text.data(),
                                         text.size(), SQLITE_STATIC, SQLITE_UTF8));
}

void Statement::bind(Blob blob) {
  connection_->check(sqlite3_bind_blob64(handle_.get(), ++bound_,
                                         blob.bytes.empty() ? "" : blob.bytes.data(),
                                         blob.bytes.size(), SQLITE_STATIC));
}

bool Statement::step() {
  const int result = sqlite3_step(handle_.get());
  if (result != SQLITE_ROW && result != SQLITE_DONE)
    connection_->check(result);
  return result == SQLITE_ROW;
}

void Statement::reset() {
  sqlite3_reset(handle_.get());  // Its result repeats that of the last step.
  bound_ = 0;
}

int Statement::columns() const { return sqlite3_column_count(handle_.get()); }

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(handle_.get(), column);
}

double Statement::real(int column) const { return sqlite3_column_double(handle_.get(), column); }

std::string_view Statement::bytes(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

Connection::Connection() : label_("the database in memory"), handle_(nullptr, sqlite3_close) {
  open(":memory:", SQLITE_OPEN_READWRITE);
}

Connection::Connection(const std::filesystem::path& path, Mode mode)
    : label_(path.string()), handle_(nullptr, sqlite3_close) {
  const bool writes = mode == Mode::kCreate || mode == Mode::kReadWrite;
  const char* of_reader = mode == Mode::kImmutable ? "?immutable=1" : "?readonly_shm=1";
  open(fileUri(path) + (writes ? "" : of_reader),
       (writes ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY) |
           (mode == Mode::kCreate ? SQLITE_OPEN_CREATE : 0));
}

Connection::~Connection() {
  if (isInherited())
    std::ignore = handle_.release();
}

void Connection::checkIsOwn() const {
  if (isInherited()) {
    fail(
        "was opened before this process was forked; make a new Recognizer on a file here, or start "
        "processes with 'spawn'");
  }
}

void Connection::open(const std::string& uri, int flags) {
  prepareForForks();
  sqlite3* handle = nullptr;
  const int result = sqlite3_open_v2(uri.c_str(), &handle,
                                     flags | SQLITE_OPEN_URI | SQLITE_OPEN_FULLMUTEX, nullptr);
  handle_.reset(handle);
  check(result);
  sqlite3_busy_timeout(handle, kBusyMilliseconds);
}

// SQLite reads the bytes, since closing a descriptor of our own would drop the locks that other
// connections of this process hold on the file.
bool Connection::hasHeader(const std::filesystem::path& path) {
  constexpr std::string_view kMagic = "SQLite format 3";
  const Connection connection(path, Mode::kImmutable);
  sqlite3_file* file = nullptr;
  connection.check(sqlite3_file_control(connection.handle_.get(), "main", SQLITE_FCNTL_FILE_POINTER,
                                        static_cast<void*>(&file)));
  std::string start(kMagic.size(), 0);
  file->pMethods->xRead(file, start.data(), static_cast<int>(start.size()), 0);
  return start == kMagic;
}

void Connection::script(const std::string& sql) const {
  checkIsOwn();
  check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::shared_ptr<Connection> Connection::copyInMemory() const {
  checkIsOwn();
  auto copy = std::make_shared<Connection>();
  const std::lock_guard lock(writing_);
  sqlite3_backup* backup = sqlite3_backup_init(copy->handle_.get(), "main", handle_.get(), "main");
  if (backup == nullptr)
    throw std::bad_alloc();
  const int result = sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  check(result == SQLITE_DONE ? SQLITE_OK : result);
  return copy;
}

std::string Connection::logPath() const {
  return sqlite3_filename_wal(sqlite3_db_filename(handle_.get(), "main"));
}

void Connection::fail(std::string_view cause) const {
  throw DatabaseError(std::format("{}: {}", label_, cause));
}

void Connection::failAsDamaged(std::string_view finding) const {
  fail(std::format("is damaged ({}); restore a copy, or index the models into a new database",
                   finding));
}

// SQLite's last message belongs to the connection, not to the thread, so only the code is used.
void Connection::check(int result) const {
  switch (result) {
    case SQLITE_OK:
      return;
    case SQLITE_NOMEM:  // Also what SQLite makes of a row that claims gigabytes.
      fail(
          "reading it takes more memory than there is; if plenty is free, it is damaged, so "
          "restore a copy");
    case SQLITE_NOTADB:
      fail("is not a shapeseek database; check the path, and that the database comes first");
    case SQLITE_CORRUPT:
    case SQLITE_CONSTRAINT:
    case SQLITE_ERROR:
      failAsDamaged(sqlite3_errstr(result));
    case SQLITE_FULL:
    case SQLITE_IOERR:
      throw DiskError(
          std::format("{}: {}. What was committed is safe: check the disk and its free space, then "
                      "run the same command again",
                      label_, sqlite3_errstr(result)));
    case SQLITE_BUSY:
      throw BusyError(label_ + ": is locked by another program; try again when that has finished");
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
      fail(
          "cannot be opened or changed; check that its folder exists, the permissions of both, "
          "and the disk's free space");
    default:
      fail(sqlite3_errstr(result));
  }
}

Transaction::Transaction(const Connection& connection, Kind kind)
    : connection_(connection), lock_(connection.writing_, std::defer_lock) {
  connection.checkIsOwn();
  lock_.lock();
  connection.script(kind == Kind::kWrite ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  if (!connection_.isInherited() && sqlite3_get_autocommit(connection_.handle_.get()) == 0)
    sqlite3_exec(connection_.handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Transaction::commit() { connection_.script("COMMIT"); }

}  // namespace shapeseek::sqlite
