#pragma once

#include <shapeseek/common/bytes.h>
#include <shapeseek/geometry/paint.h>

#include <functional>
#include <map>
#include <memory>

namespace shapeseek {

/** \brief The user's own facts about a model: part number, class, supplier. */
using Metadata = std::map<std::string, std::string>;

/** \brief What a database knows of a model without decoding it. */
struct ModelInfo {
  std::int64_t id = 0;         ///< Never reused in one database, so records may refer to it.
  std::string name;            ///< Unique in the database.
  std::string source_path;     ///< Empty unless the model came from a file.
  std::string source_hash;     ///< Of that file's bytes.
  std::size_t points = 0;      ///< Of the stored geometry.
  std::size_t triangles = 0;   ///< Of the stored geometry.
  double diameter = 0;         ///< Of the sphere around its box's centre, times the unit if known.
  std::optional<double> unit;  ///< Metres per unit of its file, where known.
  Metadata metadata;           ///< Never influences a ranking.
};

/** \brief An unchanging view of the stored models and their records. Threads may share it.
 *
 * A model is addressed by its position in models(). That order follows from the models' geometry
 * alone, so breaking ties by position keeps names and the order of indexing out of every ranking.
 */
class Collection {
 public:
  /** \brief Views are shared and never change. */
  using ConstPtr = std::shared_ptr<const Collection>;

  virtual ~Collection() = default;

  /** \brief Every model that is ready for queries. */
  virtual const std::vector<ModelInfo>& models() const = 0;

  /** \brief The complete model, in its file's coordinates and unit. */
  virtual Shape geometry(std::size_t model) const = 0;

  /** \brief The model's colours. It is empty if it has none. */
  virtual Paint paint(std::size_t /*model*/) const { return {}; }

  /** \brief One model's record of the given kind. */
  virtual Bytes record(std::size_t model, std::string_view kind) const = 0;

  /** \brief Every model's record of this kind, in no set order. The view dies with the call. */
  virtual void forEachRecord(
      std::string_view kind,
      const std::function<void(std::size_t model, std::string_view)>& visit) const = 0;

  /** \brief A record that belongs to no single model; empty if there is none of this kind. */
  virtual Bytes sharedRecord(std::string_view kind) const = 0;
};

}  // namespace shapeseek
