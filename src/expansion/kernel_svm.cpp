#include <libsvm/svm.h>
#include <shapeseek/common/error.h>
#include <shapeseek/expansion/kernel_svm.h>
#include <format>

#include <algorithm>
#include <cmath>
#include <mutex>

namespace shapeseek {
namespace {

// libsvm's row of a precomputed kernel: the example's number from 1, the values, and an end mark.
std::vector<svm_node> svmRow(std::size_t number, const std::vector<float>& values) {
  std::vector<svm_node> row{{0, static_cast<double>(number)}};
  for (const float value : values)
    row.push_back({static_cast<int>(row.size()), value});
  row.push_back({-1, 0});
  return row;
}

}  // namespace

struct KernelSvm::Model {
  ~Model() { svm_free_and_destroy_model(&trained); }

  std::vector<std::vector<svm_node>> rows;  // The trained model points into them.
  svm_model* trained = nullptr;
  std::size_t classes = 0;
};

KernelSvm::KernelSvm(const Matrix& kernel, const std::vector<std::size_t>& classes, double cost)
    : model_(std::make_unique<Model>()) {
  const std::size_t count = classes.size();
  if (count == 0 || count > kMostExamples || kernel.rows() != count || kernel.cols() != count) {
    throw UsageError(
        std::format("an SVM takes 1 to {} examples, and the likeness of each two", kMostExamples));
  }
  static std::once_flag silenced;
  std::call_once(silenced, [] { svm_set_print_string_function([](const char*) {}); });

  std::vector<svm_node*> rows;
  std::vector<float> values(count);
  model_->rows.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j)
      values[j] = (kernel(i, j) + kernel(j, i)) / 2;
    rows.push_back(model_->rows.emplace_back(svmRow(i + 1, values)).data());
  }
  std::vector<double> labels(classes.begin(), classes.end());
  const svm_problem problem{static_cast<int>(count), labels.data(), rows.data()};
  svm_parameter parameters{};  // No probabilities: their training draws on the global rand().
  parameters.svm_type = C_SVC;
  parameters.kernel_type = PRECOMPUTED;
  parameters.cache_size = 16;
  parameters.eps = 1e-3;
  parameters.C = cost;
  model_->trained = svm_train(&problem, &parameters);
  model_->classes = *std::max_element(classes.begin(), classes.end()) + 1;
}

KernelSvm::~KernelSvm() = default;

std::vector<float> KernelSvm::classScores(const std::vector<float>& likeness) const {
  if (likeness.size() != model_->rows.size())
    throw UsageError("an SVM needs the likeness to each of its examples");
  const svm_model& trained = *model_->trained;
  std::vector<double> decisions(trained.nr_class * (trained.nr_class - 1) / 2);
  svm_predict_values(&trained, svmRow(0, likeness).data(), decisions.data());
  std::vector<float> scores(model_->classes);
  const float share = 1 / static_cast<float>(trained.nr_class - 1);
  auto decision = decisions.begin();
  for (int a = 0; a < trained.nr_class; ++a) {
    for (int b = a + 1; b < trained.nr_class; ++b) {
      const auto for_a = static_cast<float>(1 / (1 + std::exp(-*decision++)));
      scores[trained.label[a]] += share * for_a;
      scores[trained.label[b]] += share * (1 - for_a);
    }
  }
  return scores;
}

}  // namespace shapeseek
