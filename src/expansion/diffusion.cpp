#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/expansion/diffusion.h>

#include <algorithm>
#include <cmath>

#include "expansion/walk_profiles.h"

namespace shapeseek {
namespace {

// A model's closeness is its mean score with this many neighbours.
constexpr std::size_t kCloseNeighbours = 3;
// A partial query scores about this share of what the complete shape would.
constexpr float kPartialLikeness = 0.55F;
// How far a model sinks, for each unit that it is nearer to a rejected model than to the query.
constexpr float kRejectionWeight = 0.5F;

// A record's graph and walks, brought up to date with the gallery.
struct Relations {
  NeighbourGraph graph;
  Links ends;

  Relations(const Gallery& gallery, const DiffusionOptions& options, std::string_view record)
      : graph(gallery, options.neighbours, record.empty() ? record : ByteReader(record).readText()),
        ends(graph.movedTo().size()) {
    ByteReader reader(record);
    if (!record.empty())
      reader.readText();
    for (std::vector<Link>& of_model : ends) {
      of_model = reader.readVector<Link>();
      for (const Link& end : of_model)
        checkRecord(end.model < ends.size() && end.weight > 0);
      checkRecord(of_model.size() <= kProfileEntries);
    }
    if (graph.hasChanged())
      ends = walkEnds(graph, options.continuation, ends);
  }
};

}  // namespace

DiffusionExpansion::DiffusionExpansion(const DiffusionOptions& options) : options_(options) {
  if (options.neighbours == 0 || options.seeds == 0 ||
      !(options.continuation >= 0 && options.continuation < 1) ||
      !(options.share >= 0 && options.share <= 1)) {
    throw UsageError(
        "diffusion needs neighbours, seeds, a continuation in [0, 1) and a share in [0, 1]");
  }
}

Bytes DiffusionExpansion::relate(const Gallery& gallery, std::string_view last) const {
  const Relations relations(gallery, options_, last);
  ByteWriter writer;
  writer.write(relations.graph.write());
  for (const std::vector<Link>& ends : relations.ends)
    writer.write(ends);
  return writer.take();
}

Expansion::ConstPtr DiffusionExpansion::withRelations(const Gallery& gallery,
                                                      std::string_view record) const {
  Relations relations(gallery, options_, record);
  auto related = std::make_shared<DiffusionExpansion>(options_);
  related->profiles_ = toProfiles(std::move(relations.ends));
  for (const std::vector<Link>& links : relations.graph.links()) {
    const std::size_t count = std::min(links.size(), kCloseNeighbours);
    float closeness = 0;
    for (std::size_t i = 0; i < count; ++i)
      closeness += links[i].weight / static_cast<float>(count);
    related->closeness_.push_back(closeness);
  }
  related->median_closeness_ = quantile(related->closeness_, 0.5);
  return related;
}

Scores DiffusionExpansion::expand(const Query& query, const Scores& scores, const Verdict& verdict,
                                  const Gallery& gallery) const {
  if (profiles_.size() != scores.size())
    throw UsageError("diffusion needs the neighbour graph of these models: see withRelations()");
  const auto likenesses_to = [&](const Ranking& models) {
    std::vector<Scores> likenesses(models.size());
    parallelFor(likenesses.size(), [&](std::size_t i) {
      likenesses[i] = diffuse(gallery.scores(gallery.query(models[i])), false);
    });
    return likenesses;
  };
  Scores expanded = diffuse(verdict.reordered(scores), query.comparison.partial);
  const std::vector<Scores> accepted = likenesses_to(verdict.accepted);
  const std::vector<Scores> rejected = likenesses_to(verdict.rejected);
  for (std::size_t model = 0; model < scores.size(); ++model) {
    if (scores[model] == kExcluded)
      continue;
    float nearest = expanded[model];
    float sum = expanded[model];
    for (const Scores& likeness : accepted) {
      nearest = std::max(nearest, likeness[model]);
      sum += likeness[model];
    }
    float nearest_rejected = nearest;
    for (const Scores& likeness : rejected)
      nearest_rejected = std::max(nearest_rejected, likeness[model]);
    expanded[model] = (nearest + sum / static_cast<float>(accepted.size() + 1)) / 2 -
                      kRejectionWeight * (nearest_rejected - nearest);
  }
  return expanded;
}

Scores DiffusionExpansion::diffuse(const Scores& scores, bool partial) const {
  const Ranking seeds = bestModels(scores, options_.seeds + 1);
  if (seeds.empty())
    return scores;
  const float floor = seeds.size() > options_.seeds ? std::max(scores[seeds.back()], 0.F) : 0;
  std::vector<float> profile(scores.size());
  float own_closeness = 0;
  float usual_closeness = 0;
  float total = 0;
  for (const std::size_t seed : seeds) {
    const float weight = std::pow(std::max(scores[seed] - floor, 0.F) + 1e-4F, 2.F);
    for (const Link& end : profiles_[seed])
      profile[end.model] += weight * end.weight;
    own_closeness += weight * scores[seed];
    usual_closeness += weight * closeness_[seed];
    total += weight;
  }
  // A loose family is near anything, so it asks as much of a query as a usual one.
  usual_closeness =
      std::max(usual_closeness, total * median_closeness_) * (partial ? kPartialLikeness : 1);
  Eigen::Map<Eigen::VectorXf>(profile.data(), static_cast<Eigen::Index>(profile.size()))
      .normalize();
  const float belonging =
      std::pow(std::clamp(own_closeness / std::max(usual_closeness, 1e-12F), 0.F, 1.F), 2.F);

  std::vector<float> overlaps(scores.size());
  for (std::size_t model = 0; model < scores.size(); ++model) {
    for (const Link& end : profiles_[model])
      overlaps[model] += profile[end.model] * end.weight;
  }
  if (!partial)
    overlaps[seeds[0]] = *std::max_element(overlaps.begin(), overlaps.end());
  Scores expanded(scores.size(), kExcluded);
  for (std::size_t model = 0; model < scores.size(); ++model) {
    if (scores[model] != kExcluded) {
      expanded[model] = (1 - options_.share) * scores[model] +
                        options_.share * belonging * std::min(overlaps[model], 1.F);
    }
  }
  return expanded;
}

}  // namespace shapeseek
