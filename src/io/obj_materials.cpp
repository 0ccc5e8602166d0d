#include "io/obj_materials.h"

#include "io/text.h"
#include "io/tokenizer.h"

namespace shapeseek::io {
namespace {

// A map's file follows its options, such as "-s 1 1 1" or "-clamp on".
std::string imageNameOf(Tokenizer& text) {
  std::string name;
  bool is_in_option = false;
  for (std::string_view word = text.word(); !word.empty(); word = text.word()) {
    is_in_option =
        name.empty() && (word.starts_with('-') ||
                         (is_in_option && (parseNumber(word) || word == "on" || word == "off")));
    if (!is_in_option)
      name.append(name.empty() ? "" : " ").append(word);
  }
  return name;
}

}  // namespace

void ObjMaterials::addLibrary(const std::string& name) try {
  const std::filesystem::path path = findCompanion(folder_, name);
  const FileBytes file(path);
  Tokenizer text(file.view());
  std::optional<std::size_t> number;
  while (text.nextLine()) {
    const std::string_view keyword = text.word();
    if (sameWord(keyword, "newmtl")) {
      number = numberOf(text.words());
    } else if (number && sameWord(keyword, "kd")) {
      entries_[*number].tint =
          Eigen::Array3d{text.number(), text.number(), text.number()}.cast<float>();
    } else if (number && sameWord(keyword, "map_kd")) {
      entries_[*number].folder = path.parent_path();
      entries_[*number].image = imageNameOf(text);
    }
  }
} catch (const InputError&) {  // NOLINT(bugprone-empty-catch): see the header.
}

std::size_t ObjMaterials::numberOf(const std::string& name) {
  const std::size_t number = numbers_.emplace(name, numbers_.size()).first->second;
  entries_.resize(numbers_.size());
  return number;
}

// Exporters write any Kd beside a texture, even black, and viewers ignore it.
Material ObjMaterials::material(std::size_t number) const {
  const Entry& entry = entries_[number];
  if (!entry.image.empty())
    return readTexture(entry.folder, entry.image);
  return {.tint = entry.tint.value_or(Eigen::Array3f::Ones()), .is_known = entry.tint.has_value()};
}

}  // namespace shapeseek::io
