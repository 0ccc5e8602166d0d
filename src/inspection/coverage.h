#pragma once

#include <shapeseek/registration/dense_model.h>

namespace shapeseek {

// The parts of a model's outer surface on which no measured point has its foot.
struct Coverage {
  // Some surfels that hang together.
  struct Gap {
    Eigen::Vector3f place;  // Its highest surfel, or else that nearest to its mean.
    float area;
    float height;
  };

  // `feet` are on the model, and their normals point out of it.
  Coverage(const DenseModel& model, const Surfels& feet);

  // The gaps of those uncovered surfels that are chosen, the largest first.
  std::vector<Gap> gaps(const std::vector<std::uint32_t>& chosen,
                        const std::vector<float>& heights) const;

  Surfels surface;
  std::vector<std::uint32_t> uncovered;
};

}  // namespace shapeseek
