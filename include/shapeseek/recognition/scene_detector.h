#pragma once

#include <shapeseek/common/pcl_conversions.h>
#include <shapeseek/recognition/recognizer.h>

namespace shapeseek {

/** \brief Recognizer::detect() on PCL's types.
 *
 * \code
 * const shapeseek::SceneDetector<pcl::PointXYZ> detector(recognizer);
 * for (const auto& object : detector.detect(*frame).results)
 *   if (object.rivals.empty())
 *     grasp(object.model, *object.scan_from_model);
 * \endcode
 * \tparam PointT Any type with members x, y and z.
 */
template <typename PointT>
class SceneDetector {
 public:
  using PointCloud = pcl::PointCloud<PointT>;             ///< What it takes.
  using Ptr = std::shared_ptr<SceneDetector>;             ///< As elsewhere in PCL.
  using ConstPtr = std::shared_ptr<const SceneDetector>;  ///< Enough for queries.

  /** \brief The recognizer must outlive the detector, which follows its changes. */
  explicit SceneDetector(const Recognizer& recognizer) : recognizer_(recognizer) {}
  explicit SceneDetector(const Recognizer&&) = delete;

  /** \brief States the metres per unit of the scenes to come. Poses are in that unit. */
  void setSceneUnit(double metres) { unit_ = metres; }

  /** \brief Every stored model in a cloud, which may be organized and hold NaNs. */
  Detections detect(const PointCloud& cloud, const DetectOptions& options = {}) const {
    return detect(toShape(cloud), options);
  }

  /** \brief The same among some points, such as a mask's. Indices still refer to the cloud. */
  Detections detect(const PointCloud& cloud, const pcl::Indices& indices,
                    const DetectOptions& options = {}) const {
    Detections answer = detect(toShape(cloud, indices), options);
    for (Detection& object : answer.results) {
      for (std::uint32_t& index : object.indices)
        index = indices[index];
      std::sort(object.indices.begin(), object.indices.end());
    }
    return answer;
  }

 private:
  Detections detect(Shape scene, const DetectOptions& options) const {
    scene.unit = unit_;
    return recognizer_.detect(scene, options);
  }

  const Recognizer& recognizer_;
  std::optional<double> unit_;
};

}  // namespace shapeseek
