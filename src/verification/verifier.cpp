#include <shapeseek/geometry/sampling.h>
#include <shapeseek/verification/verifier.h>

#include <algorithm>

namespace shapeseek {

Scores Verdict::reordered(Scores scores) const {
  Scores dealt = select(scores, checked);
  std::sort(dealt.begin(), dealt.end(), std::greater<>());
  for (std::size_t i = 0; i < checked.size(); ++i)
    scores[checked[i]] = dealt[i];
  return scores;
}

}  // namespace shapeseek
