// A plugin's side of io/plugin.h.

#include <shapeseek/common/bytes.h>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "io/child_process.h"
#include "io/plugins/request.h"
#include "io/text.h"

namespace shapeseek::io {
namespace {

Bytes packAnswer(std::span<char*> words) {
  ByteWriter writer;
  try {
    const std::filesystem::path path = words[1];
    const FileBytes file(path);
    std::filesystem::current_path(path.parent_path());
    PluginRequest request{path,
                          lowerCase(path.extension().string()),
                          file.view(),
                          {std::stoull(words[2]), std::stoull(words[3])},
                          std::string_view(words[4]) == "split"};
    request.options.is_alone = std::string_view(words[5]) == "alone";
    // The libraries follow references in many places, so the kernel is told to open nothing more.
    // IGES can only be read by its path, and OpenCASCADE follows none of its references.
    if (const rlimit none{0, 0}; request.options.is_alone &&
                                 !request.extension.starts_with(".ig") &&
                                 setrlimit(RLIMIT_NOFILE, &none) != 0)
      throw Error("cannot keep its reader from opening other files");
    const std::vector<ShapePart> parts = answer(request);
    writer.write(std::string());
    writer.write(parts.size());
    for (const auto& [name, shape] : parts) {
      writer.write(name);
      packShape(shape, writer);
    }
  } catch (const std::bad_alloc&) {
    writer = {};
    writer.write(std::string("there is not enough memory for it"));
  } catch (const std::exception& error) {
    writer.write(std::string(error.what()));
  }
  return writer.take();
}

}  // namespace
}  // namespace shapeseek::io

int main(int argc, char** argv) {
  if (argc != 6)
    return 2;
  // Ctrl-C is for the caller to act on, and this program ends with it.
  std::signal(SIGINT, SIG_IGN);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The libraries print as they please.
  std::FILE* output = fdopen(dup(STDOUT_FILENO), "w");
  if (std::freopen("/dev/null", "w", stdout) == nullptr ||
      std::freopen("/dev/null", "w", stderr) == nullptr)
    return 1;
  const shapeseek::Bytes answer = shapeseek::io::packAnswer(std::span(argv, argc));
  std::fwrite(answer.data(), 1, answer.size(), output);
  std::_Exit(std::fclose(output) == 0 ? 0 : 1);  // Freeing what the libraries hold takes long.
}
