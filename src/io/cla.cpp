#include "io/parsers.h"
#include "io/text.h"
#include "io/tokenizer.h"

#include <format>

namespace shapeseek::io {

// "PSB 1"; the numbers of classes and models; then for each class its name, its parent and its
// number of models, and a line for each of those.
std::vector<LabelRow> parseCla(std::string_view bytes) {
  Tokenizer text(bytes);
  if (!text.nextLine() || !sameWord(text.word(), "PSB") || !text.nextLine())
    throw InputError("a .cla file starts with \"PSB 1\", then its numbers of classes and models");
  text.count();
  const std::uint64_t promised = text.count();
  std::vector<LabelRow> rows;
  while (text.nextLine()) {
    const std::string label(text.word());
    text.word();
    if (text.atLineEnd())
      text.fail("expected a class, its parent and its number of models");
    for (std::uint64_t left = text.count(); left > 0; --left) {
      if (text.atLineEnd() && !text.nextLine())
        text.fail("the file ends within the class " + excerpt(label));
      rows.push_back({std::string(text.word()), label, text.line()});
    }
    if (!text.atLineEnd())
      text.fail("the class " + excerpt(label) + " lists another number of models than it states");
  }
  if (rows.size() != promised)
    throw InputError(
        std::format("the header promises {} models, but {} follow", promised, rows.size()));
  return rows;
}

}  // namespace shapeseek::io
