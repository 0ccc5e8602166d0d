#include <shapeseek/features/feature_record.h>

#include <cmath>

namespace shapeseek {

Bytes packFeatures(const Features& features) {
  const Matrix& descriptors = features.descriptors;
  std::vector<float> steps;
  std::vector<std::int8_t> codes;
  codes.reserve(descriptors.rows() * descriptors.cols());
  for (std::size_t i = 0; i < descriptors.rows(); ++i) {
    const auto row = descriptors.eigen().row(Eigen::Index(i));
    const float step = row.cwiseAbs().maxCoeff() / 127;
    steps.push_back(step);
    for (const float value : row)
      codes.push_back(static_cast<std::int8_t>(step > 0 ? std::lrint(value / step) : 0));
  }
  ByteWriter writer;
  writer.write(features.positions);
  writer.write(steps);
  writer.write(codes);
  return writer.take();
}

Features unpackFeatures(std::string_view record) {
  ByteReader reader(record);
  Features features;
  features.positions = reader.readVector<Eigen::Vector3f>();
  const std::vector<float> steps = reader.readVector<float>();
  const std::vector<std::int8_t> codes = reader.readVector<std::int8_t>();
  checkRecord(steps.size() == features.positions.size());
  const std::size_t cols = steps.empty() ? 0 : codes.size() / steps.size();
  features.descriptors = Matrix(steps.size(), cols);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    for (std::size_t j = 0; j < cols; ++j)
      features.descriptors(i, j) = steps[i] * static_cast<float>(codes[i * cols + j]);
  }
  return features;
}

}  // namespace shapeseek
