#include "io/plugin.h"

#include <shapeseek/common/error.h>

#include <dlfcn.h>
#include <format>

namespace shapeseek::io {
namespace {

std::filesystem::path pluginFolder() {
  static const char anchor = 0;
  Dl_info library{};
  dladdr(&anchor, &library);
  return std::filesystem::path(library.dli_fname).parent_path() / "shapeseek";
}

}  // namespace

std::vector<ShapePart> Plugin::read(const PluginRequest& request) const {
  const std::filesystem::path file = pluginFolder() / std::format("{}.so", name);
  if (!std::filesystem::exists(file)) {
    throw InputError(std::format("this shapeseek was built without {}; install {}, and build again",
                                 format, packages));
  }
  void* library = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);  // It stays loaded.
  void* function = library == nullptr ? nullptr : dlsym(library, "shapeseekReadParts");
  if (function == nullptr) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the message is kept for each thread.
    throw InputError(std::format("cannot load the {} reader: {}", format, dlerror()));
  }
  std::vector<ShapePart> parts;
  reinterpret_cast<decltype(&shapeseekReadParts)>(function)(request, parts);
  return parts;
}

}  // namespace shapeseek::io
