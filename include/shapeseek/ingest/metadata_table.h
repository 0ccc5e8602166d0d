#pragma once

#include <shapeseek/storage/writer.h>

#include <filesystem>

namespace shapeseek {

/** \brief Metadata by the model's name or file. An empty value takes the entry away. */
using MetadataTable = std::map<std::string, Metadata>;

/** \brief Reads a table with a column "model", "name" or "file", and one for each key.
 * \throws InputError if there is no such column, or two rows disagree about a model. */
MetadataTable readMetadataTable(const std::filesystem::path& path);

/** \brief Gives stored models the table's entries; their other entries stay. A row may name a
 * model, or its file with the extension. \return The rows' names that fit no model. */
std::vector<std::string> applyMetadata(Writer& writer, const MetadataTable& table);

}  // namespace shapeseek
