#include "server/uploads.h"

#include <shapeseek/common/error.h>

#include <boost/algorithm/string/replace.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

namespace shapeseek::cli {

Shape ReaderPool::read(const std::filesystem::path& path, const ScanFileOptions& options,
                       const std::function<bool()>& is_cancelled) {
  constexpr std::uintmax_t kMostKeptBytes = 16
                                            << 20;  // A reader keeps the memory of a larger file.
  const bool is_kept = std::filesystem::file_size(path) <= kMostKeptBytes;
  const auto give_back = [&](IsolatedReader* reader) {
    std::unique_ptr<IsolatedReader> owned(reader);
    if (const std::lock_guard lock(mutex_); is_kept)
      idle_.push_back(std::move(owned));
  };
  std::unique_ptr<IsolatedReader, decltype(give_back)> reader(nullptr, give_back);
  if (const std::lock_guard lock(mutex_); idle_.empty()) {
    reader.reset(std::make_unique<IsolatedReader>().release());
  } else {
    reader.reset(idle_.back().release());
    idle_.pop_back();
  }
  return reader->read(path, options, is_cancelled);
}

Upload::Upload(std::string name) : name_(std::move(name)) {
  constexpr std::size_t kLongestExtension = 7;
  const std::size_t dot = name_.rfind('.');
  const std::string extension = dot == std::string::npos ? "" : name_.substr(dot + 1);
  const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) != 0; };
  if (extension.empty() || extension.size() > kLongestExtension ||
      !std::ranges::all_of(extension, is_plain))
    throw UsageError(
        "the parameter 'file' needs a name with its format's extension, such as scan.ply");
  path_ = std::filesystem::absolute(std::filesystem::temp_directory_path()) /
          ("shapeseek-XXXXXX." + extension);
  file_.reset(
      fdopen(mkostemps(path_.data(), static_cast<int>(extension.size() + 1), O_CLOEXEC), "w"));
  if (!file_)
    throw Error("cannot keep an upload: " + std::generic_category().message(errno));
}

Upload::~Upload() { unlink(path_.c_str()); }

void Upload::append(std::string_view bytes) {
  std::fwrite(bytes.data(), 1, bytes.size(), file_.get());
}

Shape Upload::read(ReaderPool& readers, const ScanFileOptions& options,
                   const std::function<bool()>& is_cancelled) try {
  if (std::fflush(file_.get()) != 0 || std::ferror(file_.get()) != 0)
    throw Error("cannot keep an upload: the server's temporary folder may be full");
  return readers.read(path_, options, is_cancelled);
} catch (const InputError& error) {
  throw InputError(boost::replace_all_copy(std::string(error.what()), path_, name_));
}

}  // namespace shapeseek::cli
