#pragma once

#include <shapeseek/shortlist/signature_index.h>

namespace shapeseek {

/** \brief When a CosineIndexing stops comparing every model in full. */
struct CosineIndexOptions {
  std::size_t exact_up_to = 2048;         ///< Up to this many models, every score is exact.
  std::size_t rescored = 256;             ///< Beyond, this many are.
  std::size_t cache_bytes = 256U << 20U;  ///< Records stay in memory until they take this much.
};

/** \brief The cosine between dense signatures, which are stored as one byte for each number.
 *
 * In a large collection a first pass reads only the stored signs, an eighth of the bytes. It counts
 * where they agree with the query's numbers of more than its mean size. The best models then get
 * their exact cosine, and the others an estimate from their count. Opening reads nothing: the signs
 * are read by the first query, and a record when it is first compared.
 */
class CosineIndexing : public Indexing {
 public:
  /** \brief The options do not change the records. */
  explicit CosineIndexing(const CosineIndexOptions& options = {}) : options_(options) {}

  std::string name() const override { return "cosine/2"; }
  bool takesSigned() const override { return true; }
  Bytes pack(const Signature& signature) const override;
  SignatureIndex::ConstPtr open(std::size_t models, const ForEachRecord& records) const override;
  Bytes sketch(std::string_view record) const override;
  SignatureIndex::ConstPtr openLazily(const Store& store) const override;

 private:
  CosineIndexOptions options_;
};

}  // namespace shapeseek
