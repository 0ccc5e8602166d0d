#include <shapeseek/indexing/model_filter.h>
#include <shapeseek/io/label_file.h>
#include <shapeseek/io/table.h>

#include "io/parsers.h"
#include "io/text.h"

#include <utf8proc.h>
#include <format>

#include <algorithm>
#include <memory>

namespace shapeseek {
namespace {

const Table::Names kClassColumn{"class", "label", "category", "class name"};

// The same for all spellings that look alike: in any letter case, and with accents composed, as a
// spreadsheet saves them, or apart, as a Mac's file names have them.
std::string folded(const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> bytes(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return bytes ? reinterpret_cast<const char*>(bytes.get()) : text;
}

std::string withForwardSlashes(std::string path) {
  std::replace(path.begin(), path.end(), '\\', '/');
  return path;
}

// "a/b/c", "b/c" and "c".
std::vector<std::string> pathEndings(const std::string& path) {
  std::vector<std::string> endings{folded(withForwardSlashes(path))};
  for (std::size_t slash = 0; (slash = endings.back().find('/')) != std::string::npos;)
    endings.push_back(endings.back().substr(slash + 1));
  return endings;
}

// Turns names of models and classes, as people write them, into one spelling each.
class Spellings {
 public:
  explicit Spellings(const std::vector<ModelInfo>& models) {
    for (const ModelInfo& model : models) {
      exact_.insert(model.name);
      const std::string extension = std::filesystem::path(model.source_path).extension().string();
      for (const std::string& name : {model.name, model.name + extension}) {
        const std::vector<std::string> endings = pathEndings(name);
        whole_[endings[0]].insert(model.name);
        for (std::size_t i = 1; i < endings.size(); ++i)
          shortened_[endings[i]].insert(model.name);
      }
    }
  }

  std::string model(const std::string& written, std::size_t line) const {
    const std::set<std::string>* fits = exact_.count(written) > 0 ? nullptr : find(written);
    if (fits != nullptr && fits->size() > 1) {
      throw InputError(std::format("line {}: {} could be the model {} or {}; write its whole name",
                                   line, io::excerpt(written), io::excerpt(*fits->begin()),
                                   io::excerpt(*fits->rbegin())));
    }
    return fits != nullptr ? *fits->begin() : written;
  }

  const std::string& label(const std::string& written) {
    const std::string key = folded(written);
    return labels_.emplace(key.substr(0, key.find_last_not_of('.') + 1), written).first->second;
  }

 private:
  using Index = std::map<std::string, std::set<std::string>>;

  const std::set<std::string>* find(const std::string& written) const {
    const std::vector<std::string> endings = pathEndings(written);
    std::vector<std::pair<const Index*, std::string>> tries{{&whole_, endings[0]},
                                                            {&shortened_, endings[0]}};
    for (std::size_t i = 1; i < endings.size(); ++i)
      tries.emplace_back(&whole_, endings[i]);
    if (written.find_first_not_of("0123456789") == std::string::npos)
      tries.insert(tries.end(), {{&whole_, 'm' + written}, {&shortened_, 'm' + written}});
    for (const auto& [index, name] : tries) {
      if (const auto found = index->find(name); found != index->end())
        return &found->second;
    }
    return nullptr;
  }

  std::set<std::string> exact_;
  Index whole_;
  Index shortened_;
  std::map<std::string, std::string> labels_;
};

std::vector<io::LabelRow> readLabelRows(const std::filesystem::path& path) {
  if (io::sameWord(path.extension().string(), ".cla"))
    return io::parseFile(path, io::parseCla);
  const Table::Names names{"model", "name", "model name", "file", "file name", "filename", "id"};
  const Table table = readTable(path, kClassColumn);
  const std::size_t model = table.column(names);
  const std::size_t label = table.column(kClassColumn);
  std::vector<io::LabelRow> rows;
  for (const Table::Row& row : table.rows) {
    if (!row.cells[label].empty())
      rows.push_back({row.cells[model], row.cells[label], row.line});
  }
  return rows;
}

// A .cla file knows a model that is not stored only by its number.
std::string labelOf(const std::string& model, const Labels& labels) {
  auto found = labels.find(model);
  if (found == labels.end() && model.rfind('m', 0) == 0)
    found = labels.find(model.substr(1));
  return found != labels.end() ? found->second : "";
}

}  // namespace

Labels readLabels(const std::filesystem::path& path, const std::vector<ModelInfo>& models) {
  const std::vector<io::LabelRow> rows = readLabelRows(path);
  return io::blameFile(path, [&] {
    Spellings spellings(models);
    Labels labels;
    for (const io::LabelRow& row : rows) {
      if (row.model.empty())
        throw InputError(std::format("line {} names no model", row.line));
      const std::string& label = spellings.label(row.label);
      if (labels.emplace(spellings.model(row.model, row.line), label).first->second != label) {
        throw InputError(std::format("line {} contradicts an earlier line about {}", row.line,
                                     io::excerpt(row.model)));
      }
    }
    return labels;
  });
}

Labels storedLabels(const std::vector<ModelInfo>& models) {
  Spellings spellings({});
  Labels by_metadata;
  Labels by_folder;
  for (const ModelInfo& model : models) {
    if (const auto entry = findMetadata(model.metadata, "class"); entry != model.metadata.end())
      by_metadata[model.name] = spellings.label(entry->second);
    if (const std::size_t slash = model.name.rfind('/'); slash != std::string::npos && slash > 0)
      by_folder[model.name] = model.name.substr(0, slash);
  }
  return by_metadata.empty() ? by_folder : by_metadata;
}

std::vector<LabelledFile> readLabelledFiles(const std::filesystem::path& path, const Labels& labels,
                                            const std::vector<ModelInfo>& models) {
  const Table::Names names{"scan", "query", "file", "file name", "filename", "path"};
  const Table table = readTable(path, names);
  const std::size_t file = table.column(names);
  const std::optional<std::size_t> label = table.findColumn(kClassColumn);
  const std::optional<std::size_t> model =
      label ? table.findColumn({"model"}) : table.column({"model", "class"});
  const std::optional<std::size_t> group = table.findColumn({"group"});
  Spellings spellings(models);
  for (const auto& known : labels)
    spellings.label(known.second);
  return io::blameFile(path, [&] {
    std::vector<LabelledFile> files;
    for (const Table::Row& row : table.rows) {
      const auto cell = [&](std::optional<std::size_t> column) {
        return column ? row.cells[*column] : "";
      };
      if (cell(file).empty())
        throw InputError(std::format("line {} names no file", row.line));
      const std::string shown = cell(model).empty() ? "" : spellings.model(cell(model), row.line);
      const std::string kind =
          cell(label).empty() ? labelOf(shown, labels) : spellings.label(cell(label));
      if (kind.empty()) {
        throw InputError(
            std::format("line {} has no class, and the labels have none for its model {}", row.line,
                        io::excerpt(shown)));
      }
      files.push_back(
          {path.parent_path() / withForwardSlashes(cell(file)), kind, shown, cell(group)});
    }
    return files;
  });
}

}  // namespace shapeseek
