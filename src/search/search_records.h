#pragma once

#include <shapeseek/search/method.h>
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

/** A model's record of Indexing::sketch() in a channel. */
inline std::string searchSketchKind(std::size_t channel) {
  return "search/sketch/" + std::to_string(channel);
}

/** A surface's features, made once for all channels that share a describer. */
class SharedFeatures {
 public:
  explicit SharedFeatures(Surface surface) : surface_(std::move(surface)) {}

  const Surface& surface() const { return surface_; }

  const Features& by(const Describer& describer) {
    const auto [entry, is_new] = made_.try_emplace(&describer);
    if (is_new)
      entry->second = describer.describe(surface_);
    return entry->second;
  }

 private:
  Surface surface_;
  std::map<const Describer*, Features> made_;
};

/** Opens every channel's index. The collection must outlive the gallery. */
Gallery openGallery(const Collection& models, const Method& method);

}  // namespace shapeseek
