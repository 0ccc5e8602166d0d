#pragma once

#include <shapeseek/io/shape_file.h>

namespace shapeseek::io {

// A reader that is a program of its own, run once for each file. Assimp and OpenCASCADE take longer
// to load than a scan takes to identify, keep state in globals, and crash on some files. This way
// a bad file fails alone, and several are read at once.
//
// It is called with FILE MAX_POINTS MAX_TRIANGLES whole|split alone|linked, and answers on its
// standard output with ByteWriter's records: a refusal, which is empty if there is none, and then
// the parts.
struct Plugin {
  std::string_view name;      // The program is shapeseek/<name>, beside the io library.
  std::string_view library;   // For messages.
  std::string_view packages;  // What Debian needs to build it.

  // At least one part; with `split`, each of an assembly's. Throws InputError, also if the plugin
  // is missing.
  std::vector<ShapePart> read(const std::filesystem::path& path, const ReadOptions& options,
                              bool split) const;
};

inline constexpr Plugin kScenePlugin{"read-scene", "Assimp",
                                     "libassimp-dev, libpugixml-dev and libzip-dev"};
inline constexpr Plugin kCadPlugin{"read-cad", "OpenCASCADE",
                                   "libocct-data-exchange-dev, libocct-ocaf-dev and "
                                   "libocct-visualization-dev"};

}  // namespace shapeseek::io
