#pragma once

#include <shapeseek/recognition/method.h>
#include <shapeseek/storage/collection.h>

namespace shapeseek {

/** A model's record of the first channel's features, where the method keeps them. */
inline constexpr std::string_view kSearchFeaturesKind = "search/features";

/** The shared record of Expansion::relate(). */
inline constexpr std::string_view kSearchRelationsKind = "search/relations";

/** The shared record of the channels' balanced weights, and of how many models they were fitted to.
 */
inline constexpr std::string_view kSearchBalanceKind = "search/balance";

/** The shared record of what a channel's encoding has learned. */
inline std::string searchEncoderKind(std::size_t channel) {
  return "search/encoder/" + std::to_string(channel);
}

/** A model's record of its signature in a channel. */
inline std::string searchSignatureKind(std::size_t channel) {
  return "search/signature/" + std::to_string(channel);
}

/** Reads every model's signatures. The collection must outlive the gallery. */
Gallery openGallery(const Collection& models, const Method& method);

}  // namespace shapeseek
