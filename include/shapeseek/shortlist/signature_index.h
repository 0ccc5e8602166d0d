#pragma once

#include <shapeseek/encoding/encoder.h>
#include <shapeseek/shortlist/ranking.h>

namespace shapeseek {

/** \brief How two signatures are compared. HistogramIndexing gives the equations. */
enum class Distance { kL1, kL2, kCosine, kKullbackLeibler };

/** \brief The distance called "l1", "l2", "cosine" or "kl"; throws UsageError otherwise. */
Distance distanceNamed(std::string_view name);

/** \brief The name that distanceNamed() takes. */
std::string_view nameOf(Distance distance);

/** \brief What an index must know of a query beside its signature. */
struct Comparison {
  bool partial = false;              ///< The query is a scan or a piece.
  std::optional<Distance> distance;  ///< In place of the index's own.
};

/** \brief The stored models' signatures, ready to be compared with a query's. Threads share it. */
class SignatureIndex {
 public:
  /** \brief Indexes are shared and never change. */
  using ConstPtr = std::shared_ptr<const SignatureIndex>;

  virtual ~SignatureIndex() = default;

  /** \brief Every model's likeness to the query, which is at most 1.
   * \throws UsageError, with the reason, for a distance that makes no sense here. */
  virtual Scores scores(const Signature& query, const Comparison& comparison) const = 0;

  /** \brief A stored model's signature, in the form that a query has. */
  virtual Signature signature(std::size_t model) const = 0;
};

/** \brief The cascade's third stage: how signatures are stored and searched. */
class Indexing {
 public:
  /** \brief Stages are shared and never change. */
  using ConstPtr = std::shared_ptr<const Indexing>;

  /** \brief Hands each model's record to its argument, in no set order. */
  using ForEachRecord =
      std::function<void(const std::function<void(std::size_t model, std::string_view)>&)>;

  /** \brief Records that can be read for as long as the index lives. */
  struct Store {
    std::size_t models = 0;                          ///< How many there are.
    ForEachRecord records;                           ///< All that pack() made.
    std::function<Bytes(std::size_t model)> record;  ///< One of those. Thread-safe.
    ForEachRecord sketches;                          ///< All that sketch() made.
  };

  virtual ~Indexing() = default;

  /** \brief The name, version and parameters that a database records. */
  virtual std::string name() const = 0;

  /** \brief Whether it takes signatures with negative numbers. */
  virtual bool takesSigned() const = 0;

  /** \brief A model's signature as a compact record. */
  virtual Bytes pack(const Signature& signature) const = 0;

  /** \brief The index of `models` records that pack() made. */
  virtual SignatureIndex::ConstPtr open(std::size_t models, const ForEachRecord& records) const = 0;

  /** \brief What a first pass over a large collection reads in place of a record; empty if the
   * index has no such pass. */
  virtual Bytes sketch(std::string_view /*record*/) const { return {}; }

  /** \brief Like open(), but it may read records only when a query needs them. */
  virtual SignatureIndex::ConstPtr openLazily(const Store& store) const {
    return open(store.models, store.records);
  }
};

}  // namespace shapeseek
