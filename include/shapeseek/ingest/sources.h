#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace shapeseek {

/** \brief A file to be indexed. */
struct Source {
  std::filesystem::path path;  ///< As given, or below a folder as given.
  std::string location;        ///< The absolute path that the database remembers.
  std::string name;            ///< Its path below the folder given, without the extension.
  std::string failure;         ///< Why it cannot be indexed, if that is known already.
};

/** \brief What some paths hold. */
struct Sources {
  std::vector<Source> files;         ///< In the order given, and by name within a folder.
  std::vector<std::string> folders;  ///< The absolute paths of the folders given.
  std::size_t skipped = 0;           ///< Other files in those folders, and hidden entries.
};

/** \brief The files given, and the 3D files in and below the folders given. Links are followed.
 * \param paths Files and folders.
 * \param excluded Shell patterns of files and folders to skip, in any letter case. One without a
 * slash inside it applies at any depth, and one that ends in a slash only to folders. */
Sources findSources(const std::vector<std::filesystem::path>& paths,
                    const std::vector<std::string>& excluded = {});

}  // namespace shapeseek
