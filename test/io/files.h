#pragma once

#include <shapeseek/common/error.h>
#include <shapeseek/io/file.h>
#include <shapeseek/io/shape_file.h>

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>

namespace shapeseek::test {

/** \brief A test with a folder of its own. */
class FileTest : public testing::Test {
 protected:
  FileTest() {
    std::string name = testing::TempDir() + "shapeseek-XXXXXX";
    folder_ = mkdtemp(name.data());
  }
  ~FileTest() override { std::filesystem::remove_all(folder_); }

  std::filesystem::path path(const std::string& name) const { return folder_ / name; }

  std::filesystem::path saved(const std::string& name, std::string_view bytes) const {
    writeFile(path(name), bytes);
    return path(name);
  }

  Shape read(const std::string& name, std::string_view bytes) const {
    return readShape(saved(name, bytes));
  }

  /** \brief The message of the InputError that `job` throws, without the folder's name. */
  template <typename Job>
  std::string failureOf(const Job& job) const {
    try {
      job();
    } catch (const InputError& error) {
      return std::string(error.what()).substr(folder_.string().size() + 1);
    }
    return "no failure";
  }

  std::string refusal(const std::string& name, std::string_view bytes,
                      const ReadOptions& options = {}) const {
    return failureOf([&] { readShape(saved(name, bytes), options); });
  }

 private:
  std::filesystem::path folder_;
};

/** \brief The bytes of numbers, as a binary file holds them. */
template <bool big_endian = false, typename... Values>
std::string packed(Values... values) {
  const auto pack = [](auto value) {
    const std::string bytes(reinterpret_cast<const char*>(&value), sizeof(value));
    return big_endian ? std::string(bytes.rbegin(), bytes.rend()) : bytes;
  };
  return (pack(values) + ...);
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace shapeseek::test
