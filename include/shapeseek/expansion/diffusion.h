#pragma once

#include <shapeseek/expansion/expansion.h>
#include <shapeseek/expansion/neighbour_graph.h>

namespace shapeseek {

/** \brief The parameters of a DiffusionExpansion. */
struct DiffusionOptions {
  std::size_t neighbours = 8;  ///< Of each model in the graph. More join unrelated families.
  float continuation = 0.85F;  ///< alpha, below 1: the chance that a walk takes another step.
  std::size_t seeds = 16;      ///< The first results from which the query's walks start.
  float share = 0.6F;          ///< lambda: the most that the graph counts in a score.
};

/** \brief Expansion over the stored models' neighbour graph: two shapes are alike if random walks
 * from them end in the same places.
 *
 * With S the symmetrically normalised graph, a model's profile is the square root of its row of
 * (I - alpha S)^-1, cut to its largest entries and scaled to unit length. The query's profile is a
 * mean of its first results'. A model's score becomes (1 - lambda) s + lambda c p, where s is its
 * first score and p the cosine between the profiles. c is the square of the query's mean score with
 * its first results over theirs with their own neighbours, and at most 1. So a shape without
 * relatives keeps low scores, in nearly their first order. A complete query's best match stays
 * first.
 *
 * The first scores are dealt out in the verifier's order. Accepted models join the query, and
 * models nearer to a rejected one than to the query sink.
 */
class DiffusionExpansion : public Expansion {
 public:
  /** \brief Without a graph, for a Method: the database keeps one. Elsewhere, call
   * `withRelations(gallery, {})`.
   * \throws UsageError for options out of range. */
  explicit DiffusionExpansion(const DiffusionOptions& options = {});

  Scores expand(const Query& query, const Scores& scores, const Verdict& verdict,
                const Gallery& gallery) const override;
  bool relatesModels() const override { return true; }
  Bytes relate(const Gallery& gallery, std::string_view last) const override;
  ConstPtr withRelations(const Gallery& gallery, std::string_view record) const override;

 private:
  Scores diffuse(const Scores& scores, bool partial) const;

  DiffusionOptions options_;
  Links profiles_;
  std::vector<float> closeness_;  // Each model's mean score with its nearest neighbours.
  float median_closeness_ = 0;
};

}  // namespace shapeseek
