#pragma once

#include <shapeseek/common/matrix.h>
#include <shapeseek/geometry/paint.h>
#include <shapeseek/registration/dense_model.h>

#include "decision/measures.h"

namespace shapeseek {

// Compares the colours that a sensor saw on a posed model with the model's own. Both are averaged
// over the same patches, so a pose that is slightly off matters little. Exposure and white balance
// cancel in the differences of logarithms, and shading is fitted to the normals and taken off. Soft
// shadows and coloured lamps change little between neighbouring patches, so those are compared too.
class ColorMeter {
 public:
  // `colored` has the scan's coloured points, in the frame that the assessment's pose starts from.
  // The model must outlive the meter.
  ColorMeter(const Shape& colored, const Assessment& placed, const DenseModel& model);

  // Whether enough of the coloured points lie on the model.
  bool hasColor() const;

  // One row for the network, with the model turned. The paint is thickened.
  Matrix inputsOf(const Paint& paint, const Alignment& turn) const;

 private:
  // For each patch: brightness without shading, red against green, and blue against green.
  using Tones = Eigen::Matrix<float, Eigen::Dynamic, 3>;

  Tones tonesOf(const std::vector<Color>& colors) const;
  Tones detailOf(const Tones& tones) const;

  const Shape& model_;
  Points points_;  // In the model's frame.
  std::vector<std::uint32_t> patch_of_point_;
  std::size_t patches_ = 0;
  Eigen::MatrixXf shadings_;  // Orthonormal columns: 1 and the patches' normals span them.
  std::vector<std::vector<std::uint32_t>> neighbours_;  // Of each patch, itself included.
  Tones seen_;
  Tones seen_detail_;
};

// Shifts the probabilities of hypotheses that exclude each other towards those whose colours were
// seen. Colours that differ count for nothing, since a CAD model's are often arbitrary: so the
// hypotheses together never lose.
void weighByColor(const std::vector<Assessment*>& rivals);

template <typename Entry>
std::vector<Assessment*> assessmentsOf(std::vector<Entry>& entries) {
  std::vector<Assessment*> all;
  all.reserve(entries.size());
  for (Entry& entry : entries)
    all.push_back(&entry);
  return all;
}

}  // namespace shapeseek
