#pragma once

#include <shapeseek/features/describer.h>

namespace shapeseek {

/** \brief Two features that may show the same place. */
struct FeaturePair {
  std::uint32_t first;   ///< A feature of the first shape.
  std::uint32_t second;  ///< A feature of the second shape.
};

/** \brief Knopp et al.'s set M: each feature of either shape with the `count` most similar ones of
 * the other, each pair once, in ascending order. The paper approximates these neighbours with
 * FLANN; for some hundreds of features one matrix product finds them exactly, and sooner. */
std::vector<FeaturePair> similarPairs(const Matrix& first, const Matrix& second,
                                      std::size_t count = 4);

/** \brief Which layout of two shapes' features must agree. */
enum class Layout {
  kWn,        ///< Distances to nearby pairs, in each feature's local scale: section 4.1.
  kWnGlobal,  ///< The same in one scale for the whole shape: section 7.1.4.
  kW2         ///< Only the distance to the shape's centre: section 7.1.4.
};

/** \brief Knopp et al.'s weak shape models: do similar features lie in a similar layout?
 *
 * For WN, let f' be the distance from feature f to feature i of its shape in units of sigma_f, and
 * g' that from g to j on the other shape. Then (equation 2)
 *
 *     dist(f, g) = 1 - 1/M sum over (i, j) in M of exp(-min(f', g')^2 / 5^2) exp(-(f' - g')^2).
 *
 * sigma_f is the median distance from f to its 10 nearest features; for WN-global it is a twentieth
 * of the shape's size. For W2, dist(f, g) = (|f - o| / size - |g - o| / size)^2 / 0.01^2, where o
 * is the mean of a shape's features. A shape's size is twice its features' root mean square
 * distance from o. None of this changes when a shape is turned or scaled.
 */
class WeakShapeModel {
 public:
  /** \brief WN, unless another layout is named. */
  explicit WeakShapeModel(Layout layout = Layout::kWn) : layout_(layout) {}

  /** \brief dist(f, g) for each of the pairs, which are M. */
  std::vector<float> pairDistances(const Points& first, const Points& second,
                                   const std::vector<FeaturePair>& pairs) const;

  /** \brief The modified Hausdorff distance of equation 1: the mean over the first shape's features
   * of the least dist() among their pairs, plus the same for the second shape.
   * \throws InputError if a shape has no features. */
  double distance(const Features& first, const Features& second) const;

  /** \brief How much better than chance the layouts agree; about 0 for unrelated shapes.
   *
   * distance() depends on the number of features and on how they cluster, so no one threshold fits
   * it. This compares it, d, with c, the distance after the second shape's positions are shuffled:
   * it is ln((2 - d) / (2 - c)) for WN and WN-global, and ln(c / d) for W2. */
  double agreement(const Features& first, const Features& second) const;

 private:
  Layout layout_;
};

}  // namespace shapeseek
