// Lets a forked child open connections of its own, also to files that its parent has open.

#include <pthread.h>
#include <sqlite3.h>
#include <sys/stat.h>

#include <array>
#include <ranges>

#include "common/fork.h"
#include "storage/sqlite.h"

namespace shapeseek::sqlite {
namespace {

// SQLite's global locks, each before those that are taken under it.
constexpr std::array kGlobalMutexes{SQLITE_MUTEX_STATIC_PRNG, SQLITE_MUTEX_STATIC_MAIN,
                                    SQLITE_MUTEX_STATIC_OPEN, SQLITE_MUTEX_STATIC_VFS1,
                                    SQLITE_MUTEX_STATIC_LRU,  SQLITE_MUTEX_STATIC_PMEM,
                                    SQLITE_MUTEX_STATIC_MEM};
std::array<sqlite3_mutex*, kGlobalMutexes.size()> global_mutexes;

void enterGlobalMutexes() { std::ranges::for_each(global_mutexes, sqlite3_mutex_enter); }

void leaveGlobalMutexes() {
  std::ranges::for_each(global_mutexes | std::views::reverse, sqlite3_mutex_leave);
}

// SQLite keeps one record for each device and inode of the locks that the process holds on that
// file. A child inherits the records but not the locks. So it is told of another device, for which
// SQLite begins a new record.
template <auto call, typename File>
int statInChild(File file, struct stat* status) {
  const int result = call(file, status);
  status->st_dev ^= dev_t{forkDepth()} << 56U;
  return result;
}

void startAfreshInChild() {
  leaveGlobalMutexes();
  sqlite3_vfs* files = sqlite3_vfs_find(nullptr);
  files->xSetSystemCall(files, "stat",
                        reinterpret_cast<sqlite3_syscall_ptr>(statInChild<stat, const char*>));
  files->xSetSystemCall(files, "fstat",
                        reinterpret_cast<sqlite3_syscall_ptr>(statInChild<fstat, int>));
}

}  // namespace

void prepareForForks() {
  static std::once_flag once;
  std::call_once(once, [] {
    std::ranges::transform(kGlobalMutexes, global_mutexes.begin(), sqlite3_mutex_alloc);
    pthread_atfork(enterGlobalMutexes, leaveGlobalMutexes, startAfreshInChild);
  });
}

}  // namespace shapeseek::sqlite
