#pragma once

#include <shapeseek/common/matrix.h>

#include <memory>

namespace shapeseek {

/** \brief A support vector machine (libsvm's C-SVC) on likenesses that the caller works out, so it
 * serves any signature. Threads may share it. */
class KernelSvm {
 public:
  /** \brief The most examples: memory grows with their square. */
  static constexpr std::size_t kMostExamples = 5000;

  /** \brief `kernel(i, j)` is the likeness of examples i and j; it is made symmetric. `classes`
   * number each example's class from 0.
   * \throws UsageError for no examples, too many, or a kernel of another size. */
  KernelSvm(const Matrix& kernel, const std::vector<std::size_t>& classes, double cost = 10);
  ~KernelSvm();

  /** \brief For each class, the mean over the other classes of 1 / (1 + exp(-f)), where f is the
   * decision value between the two. `likeness` has a number for each example. */
  std::vector<float> classScores(const std::vector<float>& likeness) const;

 private:
  struct Model;
  std::unique_ptr<Model> model_;
};

}  // namespace shapeseek
