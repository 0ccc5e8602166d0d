#pragma once

#include <shapeseek/io/shape_file.h>

namespace shapeseek::io {

// What a plugin is asked to read. The file's folder is the working directory.
struct PluginRequest {
  std::filesystem::path path;
  std::string extension;   // In lower case.
  std::string_view bytes;  // Of the file.
  ReadOptions options;
  bool split;  // An assembly part by part, instead of whole.
};

// Each plugin defines it. It returns at least one part, or throws InputError.
std::vector<ShapePart> answer(const PluginRequest& request);

}  // namespace shapeseek::io
