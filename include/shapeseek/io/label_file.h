#pragma once

#include <shapeseek/search/labels.h>
#include <shapeseek/storage/collection.h>

#include <filesystem>

namespace shapeseek {

/** \brief Reads a Princeton `.cla` file, or a table with the columns "model" and "class".
 *
 * A row names one of `models` in any letter case, with or without its folders and its file's
 * extension; the number 12 also names "m12". The result has the stored spelling, and keeps rows
 * that fit no model as they are. Classes that differ only in letter case, Unicode form or a final
 * full stop are one. \throws InputError that names the line, if a row fits several models or
 * contradicts another. */
Labels readLabels(const std::filesystem::path& path, const std::vector<ModelInfo>& models);

/** \brief Each model's metadata "class" or, if no model has that, the folder in its name. */
Labels storedLabels(const std::vector<ModelInfo>& models);

/** \brief A query's file, and what it is known to show. */
struct LabelledFile {
  std::filesystem::path path;  ///< In the table it is relative to the table's folder.
  std::string label;           ///< Its class.
  std::string model;           ///< May be empty.
  std::string group;           ///< May be empty.
};

/** \brief Reads a table with a column "scan", "query" or "file", a column "class" or "model" or
 * both, and maybe a column "group". A missing class is that of the model in `labels`.
 * \throws InputError that names the line, if a row has no file or no known class. */
std::vector<LabelledFile> readLabelledFiles(const std::filesystem::path& path, const Labels& labels,
                                            const std::vector<ModelInfo>& models);

}  // namespace shapeseek
