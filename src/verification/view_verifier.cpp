#include <shapeseek/common/kernels.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/verification/view_verifier.h>

namespace shapeseek {

Verdict ViewVerifier::verify(const Query& query, const Scores& scores,
                             const Gallery& gallery) const {
  if (query.for_verifier.empty() || !gallery.for_verifier)
    return {};
  const Ranking candidates = bestModels(scores, options_.candidates);
  Matrix columns = query.for_verifier.transposed();
  for (auto column : columns.eigen().colwise())
    column.normalize();
  std::vector<float> evidence(candidates.size());
  parallelFor(candidates.size(), [&](std::size_t i) {
    const Signature views = gallery.for_verifier->signature(candidates[i]);
    Matrix cosines = multiply(views, columns);
    cosines.eigen().array().colwise() /= views.eigen().rowwise().norm().array() + 1e-12F;
    evidence[i] = cosines.eigen().colwise().maxCoeff().array().max(0).cube().sum();
  });
  Verdict verdict;
  verdict.checked = select(candidates, largest(evidence, evidence.size()));
  return verdict;
}

}  // namespace shapeseek
