#include <shapeseek/expansion/average_expansion.h>
#include <shapeseek/expansion/kernel_svm.h>
#include <shapeseek/expansion/svm_expansion.h>

#include <algorithm>

namespace shapeseek {

Scores SvmExpansion::expand(const Query& query, const Scores& scores, const Verdict& verdict,
                            const Gallery& gallery) const {
  if (verdict.rejected.empty())
    return AverageExpansion({false, most_positives_}).expand(query, scores, verdict, gallery);

  // Example 0 is the query, and example i + 1 is stored[i]. The query's class is 0.
  Ranking stored = verdict.accepted;
  stored.resize(std::min(stored.size(), most_positives_));
  std::vector<std::size_t> classes(stored.size() + 1, 0);
  stored.insert(stored.end(), verdict.rejected.begin(), verdict.rejected.end());
  classes.resize(stored.size() + 1, 1);

  std::vector<Scores> likeness{gallery.scores(query)};
  for (const std::size_t model : stored) {
    Query example = gallery.query(model);
    example.comparison.distance = query.comparison.distance;
    likeness.push_back(gallery.scores(example));
  }
  Matrix kernel(classes.size(), classes.size());
  kernel(0, 0) = 1;
  for (std::size_t j = 1; j < classes.size(); ++j) {
    for (std::size_t i = 0; i < classes.size(); ++i)
      kernel(i, j) = likeness[i][stored[j - 1]];
    kernel(j, 0) = kernel(0, j);
  }

  const KernelSvm svm(kernel, classes);
  Scores expanded(gallery.size());
  std::vector<float> to_examples(classes.size());
  for (std::size_t model = 0; model < expanded.size(); ++model) {
    for (std::size_t i = 0; i < classes.size(); ++i)
      to_examples[i] = likeness[i][model];
    expanded[model] = svm.classScores(to_examples)[0];
  }
  return expanded;
}

}  // namespace shapeseek
