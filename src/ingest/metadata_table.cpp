#include <shapeseek/indexing/model_filter.h>
#include <shapeseek/ingest/metadata_table.h>
#include <shapeseek/io/table.h>

#include <format>

namespace shapeseek {
namespace {

const ModelInfo* findByNameOrFile(const Snapshot& view, std::string name) {
  if (const ModelInfo* model = view.find(name))
    return model;
  std::replace(name.begin(), name.end(), '\\', '/');
  std::filesystem::path file = name;
  const std::filesystem::path file_name = file.filename();
  const ModelInfo* model = view.find(file.replace_extension().string());
  const bool is_its_file =
      model != nullptr && std::filesystem::path(model->source_path).filename() == file_name;
  return is_its_file ? model : view.find(name);
}

}  // namespace

MetadataTable readMetadataTable(const std::filesystem::path& path) {
  const Table::Names key_names{"model", "name", "model name", "file", "file name", "filename"};
  const Table table = readTable(path, key_names);
  const std::size_t key = table.column(key_names);
  for (const std::string& column : table.columns) {
    if (!column.empty())
      table.findColumn({column});  // Refuses a name that two columns have.
  }

  MetadataTable by_model;
  for (const Table::Row& row : table.rows) {
    Metadata metadata;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      if (i != key && !table.columns[i].empty())
        metadata[table.columns[i]] = row.cells[i];
    }
    if (row.cells[key].empty())
      throw InputError(std::format("{}: line {} names no model", path.string(), row.line));
    if (by_model.emplace(row.cells[key], metadata).first->second != metadata) {
      throw InputError(std::format("{}: line {} contradicts an earlier line about '{}'",
                                   path.string(), row.line, row.cells[key]));
    }
  }
  return by_model;
}

std::vector<std::string> applyMetadata(Writer& writer, const MetadataTable& table) {
  const Snapshot::ConstPtr view = writer.view();
  std::map<const ModelInfo*, ModelInfo> changed;  // Rows may name a model and also its file.
  std::vector<std::string> unmatched;
  for (const auto& [name, entries] : table) {
    const ModelInfo* stored = findByNameOrFile(*view, name);
    if (stored == nullptr) {
      unmatched.push_back(name);
      continue;
    }
    ModelInfo& model = changed.try_emplace(stored, *stored).first->second;
    for (const auto& [key, value] : entries) {
      if (const auto old = findMetadata(model.metadata, key); old != model.metadata.end())
        model.metadata.erase(old);
      if (!value.empty())
        model.metadata.emplace(key, value);
    }
  }
  std::vector<ModelInfo> amended;
  for (auto& [stored, model] : changed) {
    if (model.metadata != stored->metadata)
      amended.push_back(std::move(model));
  }
  writer.amend(amended);
  return unmatched;
}

}  // namespace shapeseek
