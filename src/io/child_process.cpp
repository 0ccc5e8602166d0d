#include "io/child_process.h"

#include <shapeseek/common/error.h>

#include <dlfcn.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <format>

namespace shapeseek::io {
namespace {

const std::filesystem::path kPluginFolder = [] {
  Dl_info library{};
  dladdr(&kPluginFolder, &library);
  return std::filesystem::absolute(library.dli_fname).parent_path() / "shapeseek";
}();

}  // namespace

std::filesystem::path readerProgram(std::string_view name) { return kPluginFolder / name; }

pid_t spawn(std::vector<std::string> words, int descriptor) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
    posix_spawn_file_actions_adddup2(&actions, descriptor, stream);
  pid_t child = 0;
  const int failure =
      posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0)
    throw Error(
        std::format("cannot run {}: {}", words[0], std::generic_category().message(failure)));
  return child;
}

void reap(pid_t child) {
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void packShape(const Shape& shape, ByteWriter& writer) {
  writer.write(shape.origin);
  writer.write(shape.unit);
  writer.write(shape.sensor);
  writer.write(shape.width);
  writer.write(shape.points);
  writer.write(shape.normals);
  writer.write(shape.triangles);
  writer.write(shape.colors);
  writer.write(shape.texels);
}

Shape unpackShape(ByteReader& reader) {
  Shape shape;
  shape.origin = reader.read<Eigen::Vector3d>();
  shape.unit = reader.read<std::optional<double>>();
  shape.sensor = reader.read<std::optional<Pose>>();
  shape.width = reader.read<std::uint32_t>();
  shape.points = reader.readVector<Eigen::Vector3f>();
  shape.normals = reader.readVector<Eigen::Vector3f>();
  shape.triangles = reader.readVector<Triangle>();
  shape.colors = reader.readVector<Color>();
  shape.texels = reader.readVector<Texel>();
  return shape;
}

}  // namespace shapeseek::io
