#pragma once

#include <shapeseek/shortlist/cosine_index.h>
#include <shapeseek/shortlist/gallery.h>

#include "support/matrices.h"

namespace shapeseek {

/** A unit signature near the centre of its cluster. Two members of one have a cosine of about
 * 1 / (1 + spread^2), and members of two clusters one of about 0. */
inline Signature clusterMember(std::size_t cluster, std::size_t member, float spread = 0.7F,
                               std::size_t length = 256) {
  Random of_cluster(cluster);
  Random of_member(cluster, member + 1);
  Signature signature = normalMatrix(1, length, of_cluster);
  signature.eigen() += spread * normalMatrix(1, length, of_member).eigen();
  signature.eigen().normalize();
  return signature;
}

/** The gallery of the models with these ids. Model i is a member of cluster i % `clusters`. */
inline Gallery clusterGallery(const std::vector<std::int64_t>& ids, std::size_t clusters,
                              float spread = 0.7F) {
  std::vector<Signature> signatures;
  signatures.reserve(ids.size());
  for (const std::int64_t id : ids)
    signatures.push_back(clusterMember(id % clusters, id, spread));
  Gallery gallery = makeGallery(signatures, CosineIndexing());
  gallery.ids = ids;
  return gallery;
}

/** The ids from `first` up to `end`. */
inline std::vector<std::int64_t> idsBetween(std::int64_t first, std::int64_t end) {
  std::vector<std::int64_t> ids;
  for (std::int64_t id = first; id < end; ++id)
    ids.push_back(id);
  return ids;
}

}  // namespace shapeseek
