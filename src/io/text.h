#pragma once

#include <shapeseek/common/error.h>
#include <shapeseek/io/file.h>

#include <optional>
#include <string>

namespace shapeseek::io {

/** \brief Whether two words differ at most in the case of ASCII letters. */
bool sameWord(std::string_view a, std::string_view b);

/** \brief With ASCII letters in lower case, under any locale. */
std::string lowerCase(std::string_view text);

/** \brief Without spaces, tabs and no-break spaces at either end. */
std::string_view trimmed(std::string_view text);

/** \brief A piece of a file as a message can show it: in quotes, short, and printable. */
std::string excerpt(std::string_view text);

/** \brief The number that all of the word spells, with a decimal point or comma, under any locale.
 */
std::optional<double> parseNumber(std::string_view word);

/** \brief The bytes after a byte-order mark. UTF-16 is converted into `storage`. */
std::string_view withoutByteOrderMark(std::string_view bytes, std::string& storage);

/** \brief Throws InputError unless the text is UTF-8. */
void requireUtf8(std::string_view text);

/** \brief Whether a format's files are archives. */
enum class Packing { kPlain, kArchive };

/** \brief Throws InputError if this is what a download may leave in place of a file. */
void refuseStandIns(std::string_view bytes, Packing packing);

/** \brief `job()`, with the path put in front of any InputError's message. */
template <typename Job>
auto blameFile(const std::filesystem::path& path, const Job& job) {
  try {
    return job();
  } catch (const InputError& error) {
    throw InputError(path.string() + ": " + error.what());
  }
}

/** \brief `parse(bytes of the file)`. Every InputError names the path. */
template <typename Parse>
auto parseFile(const std::filesystem::path& path, const Parse& parse,
               Packing packing = Packing::kPlain) {
  const FileBytes file(path);
  return blameFile(path, [&] {
    refuseStandIns(file.view(), packing);
    return parse(file.view());
  });
}

}  // namespace shapeseek::io
