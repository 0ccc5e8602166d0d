#pragma once

#include <shapeseek/io/scan_file.h>

#include <functional>

namespace shapeseek {

/** \brief readScan() for files from strangers, in a process of its own that stays for the next
 * file.
 *
 * A file that crashes its reader, hangs it or takes over 4 GiB fails alone, and none can make it
 * open another file. One thread at a time may use it. */
class IsolatedReader {
 public:
  IsolatedReader() = default;
  IsolatedReader(const IsolatedReader&) = delete;
  IsolatedReader& operator=(const IsolatedReader&) = delete;
  ~IsolatedReader() { stop(); }

  /** \brief Of the options, those that name files are ignored. `is_cancelled` is asked while it
   * waits.
   * \throws InputError as readScan() does, and if the reader crashes or is cancelled. */
  Shape read(const std::filesystem::path& path, const ScanFileOptions& options,
             const std::function<bool()>& is_cancelled);

 private:
  void start();
  void stop();

  int socket_ = -1;
  int process_ = 0;
};

}  // namespace shapeseek
