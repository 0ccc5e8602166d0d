#include "io/plugin.h"

#include <shapeseek/common/bytes.h>
#include <shapeseek/common/error.h>

#include <sys/mman.h>
#include <unistd.h>

#include <format>

#include "io/child_process.h"

namespace shapeseek::io {
namespace {

// What the program wrote to its standard output, however it ended. That goes to a file in memory:
// a pipe would stay open in any child that another thread forks meanwhile.
Bytes outputOf(std::vector<std::string> words) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(
      fdopen(memfd_create("shapeseek", MFD_CLOEXEC), "r"), std::fclose);
  if (!output)
    throw Error(std::format("cannot run {}: {}", words[0], std::generic_category().message(errno)));
  reap(spawn(std::move(words), fileno(output.get())));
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
    shape = unpackShape(reader);
  }
  return parts;
}

}  // namespace

std::vector<ShapePart> Plugin::read(const std::filesystem::path& path, const ReadOptions& options,
                                    bool split) const {
  const std::filesystem::path program = readerProgram(name);
  if (!std::filesystem::exists(program)) {
    throw InputError(std::format("this shapeseek was built without {}; install {}, and build again",
                                 library, packages));
  }
  const Bytes answer =
      outputOf({program, std::filesystem::absolute(path), std::to_string(options.max_points),
                std::to_string(options.max_triangles), split ? "split" : "whole",
                options.is_alone ? "alone" : "linked"});
  try {
    return unpackParts(ByteReader(answer));
  } catch (const DatabaseError&) {  // The answer ends early.
    throw InputError(std::format(
        "{} crashed on it: it is damaged, nested too deeply, or too large for the memory",
        library));
  }
}

}  // namespace shapeseek::io
