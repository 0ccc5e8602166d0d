#pragma once

#include <shapeseek/search/searcher.h>

namespace shapeseek {

/** \brief A place on one shape and the same place on another, each in its file's coordinates. */
struct Correspondence {
  Eigen::Vector3d first;   ///< On the first shape.
  Eigen::Vector3d second;  ///< On the second shape.
  double score = 0;        ///< From 0 to 1; higher is surer.
};

/** \brief The answer to "which points of these two shapes correspond?". */
struct Matching {
  std::vector<Correspondence> correspondences;  ///< Best first.
  /** \brief If one shape lies on the other without bending: takes the first's points, times
   * `scale`, to the second's coordinates. */
  std::optional<Pose> second_from_first;
  double scale = 1;                     ///< Of that pose.
  std::vector<std::string> neighbours;  ///< The stored models that helped.
};

/** \brief Finds corresponding points of two shapes: Knopp et al.'s section 6. Threads may share it.
 *
 * The default method uses matchSurfaces(). A method that keeps its features, as the papers' do,
 * uses matchFeatures() on them; 3D SURF's may lie off the surface.
 */
class Matcher {
 public:
  /** \brief Matches the two shapes by themselves. */
  explicit Matcher(Method method = makeMethod()) : method_(std::move(method)) {}

  /** \brief Matches by a database's method, and more densely through its models.
   *
   * With matchFeatures(), each shape takes on the features of its verified results. With
   * matchSurfaces(), places that stay unmatched go by way of a model that both shapes match. */
  explicit Matcher(std::shared_ptr<const Searcher> searcher)
      : method_(searcher->method()), searcher_(std::move(searcher)) {}

  /** \brief Each shape is a mesh, a cloud or a scan.
   * \throws InputError if one has too little in it to describe. */
  Matching match(const Shape& first, const Shape& second) const;

 private:
  Method method_;
  std::shared_ptr<const Searcher> searcher_;
};

}  // namespace shapeseek
