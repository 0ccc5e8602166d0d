#include "bindings.h"

#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/search/classifier.h>

namespace shapeseek::python {
namespace {

// A Classifier that keeps to its recognizer's number of threads.
class BoundClassifier {
 public:
  BoundClassifier(const Recognizer& recognizer, const Labels& labels, std::size_t neighbours,
                  bool svm, std::optional<double> threshold)
      : threads_(recognizer.options().threads) {
    ClassifierOptions options;
    options.rule = svm ? ClassRule::kSvm : ClassRule::kNearestNeighbours;
    options.neighbours = neighbours;
    options.threshold = threshold;
    run([&] { classifier_.emplace(recognizer.cascades()->searcher(), labels, options); });
  }

  Classification classify(const py::object& query) const {
    Classification answer;
    run([&, shape = asShape(query)] { answer = classifier_->classify(*shape); });
    return answer;
  }

 private:
  void run(const std::function<void()>& job) const {
    withoutGil([&] { withThreads(threads_, job); });
  }

  unsigned threads_;
  std::optional<Classifier> classifier_;
};

}  // namespace

void bindClassifier(py::module_& module) {
  py::class_<BoundClassifier>(module, "Classifier",
                              "Classifies shapes by labelled examples among the stored models.")
      .def(py::init<const Recognizer&, const Labels&, std::size_t, bool, std::optional<double>>(),
           "recognizer"_a, "labels"_a, py::kw_only(),
           "neighbours"_a = ClassifierOptions().neighbours, "svm"_a = false,
           "threshold"_a = py::none())
      .def("classify", &BoundClassifier::classify, "shape"_a,
           "Every class, best first, and whether the first can be believed.");
}

}  // namespace shapeseek::python
