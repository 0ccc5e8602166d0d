#include "io/plugin.h"

#include <shapeseek/common/bytes.h>
#include <shapeseek/common/error.h>

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <format>

namespace shapeseek::io {
namespace {

const std::filesystem::path kPluginFolder = [] {
  Dl_info library{};
  dladdr(&kPluginFolder, &library);
  return std::filesystem::absolute(library.dli_fname).parent_path() / "shapeseek";
}();

// What the program wrote to its standard output, however it ended. That goes to a file in memory:
// a pipe would stay open in any child that another thread forks meanwhile.
Bytes outputOf(std::vector<std::string> words) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(
      fdopen(memfd_create("shapeseek", MFD_CLOEXEC), "r"), std::fclose);
  if (!output)
    throw Error(std::format("cannot run {}: {}", words[0], std::generic_category().message(errno)));
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(output.get()), STDOUT_FILENO);
  pid_t child = 0;
  const int failure =
      posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0)
    throw Error(
        std::format("cannot run {}: {}", words[0], std::generic_category().message(failure)));
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }

  Bytes bytes(lseek(fileno(output.get()), 0, SEEK_END), 0);
  std::fseek(output.get(), 0, SEEK_SET);
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), output.get()));
  return bytes;
}

std::vector<ShapePart> unpackParts(ByteReader reader) {
  if (const std::string_view refusal = reader.readText(); !refusal.empty())
    throw InputError(std::string(refusal));
  std::vector<ShapePart> parts(reader.read<std::size_t>());
  for (auto& [name, shape] : parts) {
    name = reader.readText();
    shape.origin = reader.read<Eigen::Vector3d>();
    if (const auto unit = reader.read<double>(); unit > 0)
      shape.unit = unit;
    shape.points = reader.readVector<Eigen::Vector3f>();
    shape.triangles = reader.readVector<Triangle>();
    shape.colors = reader.readVector<Color>();
    shape.texels = reader.readVector<Texel>();
  }
  return parts;
}

}  // namespace

std::vector<ShapePart> Plugin::read(const std::filesystem::path& path, const ReadOptions& options,
                                    bool split) const {
  const std::filesystem::path program = kPluginFolder / name;
  if (!std::filesystem::exists(program)) {
    throw InputError(std::format("this shapeseek was built without {}; install {}, and build again",
                                 library, packages));
  }
  const Bytes answer =
      outputOf({program, std::filesystem::absolute(path), std::to_string(options.max_points),
                std::to_string(options.max_triangles), split ? "split" : "whole"});
  try {
    return unpackParts(ByteReader(answer));
  } catch (const DatabaseError&) {  // The answer ends early.
    throw InputError(std::format(
        "{} crashed on it: it is damaged, nested too deeply, or too large for the memory",
        library));
  }
}

}  // namespace shapeseek::io
