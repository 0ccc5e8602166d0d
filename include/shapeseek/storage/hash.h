#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace shapeseek {

/** \brief The 64-bit XXH3 of some bytes. It finds accidents, and is no defence against forgery. */
std::uint64_t hashBytes(std::string_view bytes, std::uint64_t seed = 0);

/** \brief The 128-bit XXH3 of a file's bytes, as `xxhsum -H2` prints it.
 * \throws InputError if the file cannot be read. */
std::string hashFile(const std::filesystem::path& path);

}  // namespace shapeseek
