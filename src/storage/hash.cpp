#include <shapeseek/common/error.h>
#include <shapeseek/storage/hash.h>

#include <xxhash.h>
#include <format>

#include <array>
#include <fstream>
#include <memory>
#include <system_error>

namespace shapeseek {

std::uint64_t hashBytes(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string hashFile(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  XXH3_128bits_reset(state.get());
  std::array<char, 1U << 16U> block;
  while (file) {
    file.read(block.data(), block.size());
    XXH3_128bits_update(state.get(), block.data(), file.gcount());
  }
  if (!file.eof())
    throw InputError("cannot be read: " + std::generic_category().message(errno));
  const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
  return std::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace shapeseek
