#include <shapeseek/io/file.h>

#include <shapeseek/common/error.h>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <format>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace shapeseek {
namespace {

// Below this size a file is copied, which is safe even if another program rewrites it meanwhile.
constexpr std::size_t kLeastMappedBytes = std::size_t{64} << 20U;

std::string systemFailure(const std::filesystem::path& path, std::string_view action, int code) {
  return std::format("{}: cannot {} it: {}", path.string(), action,
                     std::generic_category().message(code));
}

bool writeAndClose(std::FILE* file, std::string_view bytes) {
  if (file == nullptr)
    return false;
  const bool written =
      bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  return std::fclose(file) == 0 && written;
}

}  // namespace

FileBytes::FileBytes(const std::filesystem::path& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0)
    throw InputError(systemFailure(path, "open", errno));
  const std::unique_ptr<const int, void (*)(const int*)> closer(&descriptor,
                                                                [](const int* d) { close(*d); });
  struct stat status{};
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
    throw InputError(std::format("{}: this is {}, not a file", path.string(),
                                 S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device"));
  }
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size >= kLeastMappedBytes) {
    void* mapped = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (mapped == MAP_FAILED)
      throw InputError(systemFailure(path, "read", errno));
    data_.reset(static_cast<char*>(mapped), [size](char* bytes) { munmap(bytes, size); });
    size_ = size;
    return;
  }
  data_.reset(new char[size], [](const char* bytes) { delete[] bytes; });
  while (size_ < size) {
    const ssize_t count = read(descriptor, data_.get() + size_, size - size_);
    if (count == 0)
      break;
    if (count > 0)
      size_ += count;
    else if (errno != EINTR)
      throw InputError(systemFailure(path, "read", errno));
  }
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::file_status before = fs::status(path, ignored);
  // Where the shell has sent a stream to a file, that file is added to, not replaced.
  for (const auto& [name, stream] : {std::pair("/dev/stdout", stdout), {"/dev/stderr", stderr}}) {
    if (!fs::is_regular_file(before) || !fs::equivalent(path, name, ignored))
      continue;
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size() ||
        std::fflush(stream) != 0)
      throw Error(systemFailure(path, "write", errno));
    return;
  }
  if (fs::exists(before) && !fs::is_regular_file(before)) {  // Such as a pipe.
    if (!writeAndClose(std::fopen(path.c_str(), "we"), bytes))
      throw Error(systemFailure(path, "write", errno));
    return;
  }
  static std::atomic<unsigned> serial{0};
  const fs::path target = fs::exists(before) ? fs::canonical(path) : path;
  const fs::path draft = target.parent_path() / std::format(".shapeseek-{}-{}", getpid(), ++serial);
  std::FILE* file = std::fopen(draft.c_str(), "wxe");
  if (file != nullptr && fs::exists(before))
    fs::permissions(draft, before.permissions(), ignored);
  if (!writeAndClose(file, bytes) || std::rename(draft.c_str(), target.c_str()) != 0) {
    const int code = errno;
    fs::remove(draft, ignored);
    throw Error(systemFailure(path, "write", code));
  }
}

}  // namespace shapeseek
