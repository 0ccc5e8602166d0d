#pragma once

#include <shapeseek/common/matrix.h>

namespace shapeseek {

// A network's inputs for one hypothesis. Most measures matter by their order of magnitude.
class Inputs {
 public:
  void add(double value) { values_.push_back(static_cast<float>(value)); }
  void addLog(double value, double floor) { add(std::log(value + floor)); }
  void addSignedLog(double value, double floor) { add(std::asinh(value / floor)); }
  void addShare(double share) { addLog(share, 0.002); }
  void addLength(double sizes) { addLog(sizes, 0.001); }

  Matrix row() const {
    return Matrix(Eigen::RowVectorXf::Map(values_.data(), std::ssize(values_)));
  }

 private:
  std::vector<float> values_;
};

}  // namespace shapeseek
