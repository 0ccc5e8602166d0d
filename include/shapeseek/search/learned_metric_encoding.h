#pragma once

#include <shapeseek/encoding/bag_of_words.h>

namespace shapeseek {

/** \brief A Bag-of-Words in a learned metric (DMLLM): Knopp et al.'s section 7.1.3.
 *
 * Training runs the plain cascade on the models themselves. Among the similar features of shapes
 * that WN accepts, the quarter with the least WN distance are right pairs, and the quarter with the
 * most are wrong ones. learnMetric() parts them, and the vocabulary is learned again on the mapped
 * descriptors. Where WN accepts nothing, the metric stays Euclidean.
 */
class LearnedMetricEncoding : public Encoding {
 public:
  /** \brief With the given Bag-of-Words after the map. */
  explicit LearnedMetricEncoding(const BagOfWordsOptions& words = {}) : words_(words) {}

  std::string name() const override { return "learned-metric/1 before " + words_.name(); }
  Bytes train(const TrainingModels& models) const override;
  Encoder::ConstPtr encoder(std::string_view trained) const override;

 private:
  BagOfWordsEncoding words_;
};

}  // namespace shapeseek
