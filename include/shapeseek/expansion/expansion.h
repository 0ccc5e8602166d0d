#pragma once

#include <shapeseek/verification/verifier.h>

namespace shapeseek {

/** \brief The cascade's last stage: a better ranking, from what verification found. */
class Expansion {
 public:
  /** \brief Stages are shared and never change. */
  using ConstPtr = std::shared_ptr<const Expansion>;

  virtual ~Expansion() = default;

  /** \brief New scores for all models, given the first ones. Threads call it at the same time. */
  virtual Scores expand(const Query& query, const Scores& scores, const Verdict& verdict,
                        const Gallery& gallery) const = 0;

  /** \brief Whether the database keeps a record for it, such as a neighbour graph. */
  virtual bool relatesModels() const { return false; }

  /** \brief That record, after models were added or removed. `last` is the one before, or empty. */
  virtual Bytes relate(const Gallery& /*gallery*/, std::string_view /*last*/) const { return {}; }

  /** \brief The expansion that queries use, given that record. It may lack the newest models. */
  virtual ConstPtr withRelations(const Gallery& /*gallery*/, std::string_view /*record*/) const {
    return nullptr;
  }
};

}  // namespace shapeseek
