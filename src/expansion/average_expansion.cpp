#include <shapeseek/expansion/average_expansion.h>

#include <algorithm>

namespace shapeseek {

Query AverageExpansion::expanded(Query query, const Verdict& verdict,
                                 const Gallery& gallery) const {
  const std::size_t positives = std::min(verdict.accepted.size(), options_.most_positives);
  for (std::size_t c = 0; c < gallery.channels.size(); ++c) {
    if (query.signatures.at(c).empty())
      continue;
    const Gallery::Channel& channel = gallery.channels[c];
    auto mean = query.signatures[c].eigen();
    for (std::size_t i = 0; i < positives; ++i)
      mean += channel.index->signature(verdict.accepted[i]).eigen();
    mean /= static_cast<float>(positives + 1);
    if (!options_.negatives)
      continue;
    for (const std::size_t model : verdict.rejected)
      mean -= channel.index->signature(model).eigen() / static_cast<float>(verdict.rejected.size());
    if (!channel.is_signed)
      mean = mean.cwiseMax(0);
  }
  return query;
}

Scores AverageExpansion::expand(const Query& query, const Scores& /*scores*/,
                                const Verdict& verdict, const Gallery& gallery) const {
  return gallery.scores(expanded(query, verdict, gallery));
}

}  // namespace shapeseek
