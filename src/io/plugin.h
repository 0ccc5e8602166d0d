#pragma once

#include <shapeseek/io/shape_file.h>

namespace shapeseek::io {

/** \brief What a plugin is asked to read. */
struct PluginRequest {
  std::filesystem::path path;
  std::string_view bytes;  ///< Of that file.
  ReadOptions options;
  bool split;  ///< An assembly part by part, instead of whole.
};

/** \brief A reader in a library of its own. Assimp and OpenCASCADE take longer to load than a scan
 * takes to identify, so they are loaded with the first file that needs them. */
struct Plugin {
  std::string_view name;      ///< The file is shapeseek/<name>.so, beside the io library.
  std::string_view format;    ///< For messages.
  std::string_view packages;  ///< What Debian needs to build it.

  /** \brief At least one part. \throws InputError, also if the plugin is missing. */
  std::vector<ShapePart> read(const PluginRequest& request) const;
};

inline constexpr Plugin kGltfPlugin{"gltf", "glTF", "libassimp-dev"};
inline constexpr Plugin kStepPlugin{"step", "STEP",
                                    "libocct-data-exchange-dev, libocct-ocaf-dev and "
                                    "libocct-visualization-dev"};

}  // namespace shapeseek::io

/** \brief The one function of a plugin. */
extern "C" void shapeseekReadParts(const shapeseek::io::PluginRequest& request,
                                   std::vector<shapeseek::ShapePart>& parts);
