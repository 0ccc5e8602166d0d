#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace shapeseek {

/** \brief The bytes of a file. Those of a large file are loaded only as they are looked at. */
class FileBytes {
 public:
  /** \throws InputError that names the path and the cause. */
  explicit FileBytes(const std::filesystem::path& path);

  /** \brief Valid as long as this object is. */
  std::string_view view() const { return {data_.get(), size_}; }

 private:
  std::shared_ptr<char> data_;
  std::size_t size_ = 0;
};

/** \brief Creates or replaces a file. If that fails, an existing file is left as it was.
 * \throws Error that names the path and the cause. */
void writeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace shapeseek
