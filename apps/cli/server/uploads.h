#pragma once

#include <shapeseek/io/isolated_reader.h>

#include <cstdio>
#include <memory>
#include <mutex>
#include <vector>

namespace shapeseek::cli {

// Readers that wait for the next upload, since starting one takes longer than most files do.
// Threads may share it.
class ReaderPool {
 public:
  Shape read(const std::filesystem::path& path, const ScanFileOptions& options,
             const std::function<bool()>& is_cancelled);

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<IsolatedReader>> idle_;
};

// A request's body in a temporary file, which only its owner can read.
class Upload {
 public:
  // Of the client's name for it, only the extension reaches the file system.
  explicit Upload(std::string name);
  Upload(const Upload&) = delete;
  Upload& operator=(const Upload&) = delete;
  ~Upload();

  void append(std::string_view bytes);

  // Errors name it as the client did.
  Shape read(ReaderPool& readers, const ScanFileOptions& options,
             const std::function<bool()>& is_cancelled);

 private:
  std::string name_;
  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace shapeseek::cli
