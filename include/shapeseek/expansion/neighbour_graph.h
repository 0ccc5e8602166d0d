#pragma once

#include <shapeseek/shortlist/gallery.h>

namespace shapeseek {

/** \brief A weighted link to a stored model. */
struct Link {
  std::uint32_t model;  ///< Its position.
  float weight;         ///< Higher is closer.
};

/** \brief For each stored model, its links. */
using Links = std::vector<std::vector<Link>>;

/** \brief Each stored model's nearest others, kept up to date as models come and go. */
class NeighbourGraph {
 public:
  /** \brief The graph of a gallery. `last` is what write() gave for an earlier state of it, or
   * empty. Only new models, and those that lost a neighbour, are compared with the rest. */
  NeighbourGraph(const Gallery& gallery, std::size_t neighbours, std::string_view last = {});

  /** \brief Each model's neighbours with their scores, best first. */
  const Links& links() const { return links_; }

  /** \brief Whether the gallery's models differ from those of `last`. */
  bool hasChanged() const { return has_changed_; }

  /** \brief Stands for a model that has left the gallery. */
  static constexpr std::uint32_t kRemoved = ~0U;

  /** \brief For each model of `last`, its position now, or kRemoved. */
  const std::vector<std::uint32_t>& movedTo() const { return moved_to_; }

  /** \brief The models whose links are not those of `last`, some of them more than once. */
  const Ranking& relinked() const { return relinked_; }

  /** \brief The graph as a record. */
  Bytes write() const;

 private:
  std::vector<bool> restore(std::string_view last);
  void offer(std::size_t model, const Link& link);

  std::size_t neighbours_;
  std::vector<std::int64_t> ids_;
  Links links_;
  std::vector<std::uint32_t> moved_to_;
  Ranking relinked_;
  bool has_changed_ = true;
};

}  // namespace shapeseek
