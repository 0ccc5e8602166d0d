#pragma once

#include <shapeseek/common/random.h>

namespace shapeseek {

/** \brief Points on a mesh. */
struct MeshSample {
  Points points;                              ///< Like `Shape::points`.
  Points normals;                             ///< Of the triangles, by their winding.
  float area = 0;                             ///< Of the whole mesh.
  std::vector<std::uint32_t> triangles = {};  ///< On which the points lie.
};

/** \brief The area of all triangles. */
float surfaceArea(const Shape& mesh);

/** \brief `count` points spread by area over every triangle, inner ones too. */
MeshSample sampleMesh(const Shape& mesh, std::size_t count, Random& random);

/** \brief At most `count` points: one of each run of equal length, which keeps an ordered cloud
 * evenly covered. */
Points thinnedTo(const Points& points, std::size_t count, Random& random);

/** \brief The indices that thinnedTo() takes of `size` points, which are more than `count`. */
std::vector<std::size_t> thinnedIndices(std::size_t size, std::size_t count, Random& random);

/** \brief The indices of points no two of which are nearer than `distance`, chosen greedily in the
 * given order. With `normals`, points that face opposite ways do not exclude each other. */
std::vector<std::size_t> spreadSubset(const Points& points, float distance,
                                      const Points& normals = {});

/** \brief `items[i]` for each i of `indices`. */
template <typename T, typename Index>
std::vector<T> select(const std::vector<T>& items, const std::vector<Index>& indices) {
  std::vector<T> chosen;
  chosen.reserve(indices.size());
  for (const Index i : indices)
    chosen.push_back(items[i]);
  return chosen;
}

}  // namespace shapeseek
