#pragma once

#include <shapeseek/common/pcl_conversions.h>
#include <shapeseek/recognition/recognizer.h>

#include <pcl/PolygonMesh.h>

namespace shapeseek {

/** \brief The Recognizer on PCL's types.
 *
 * \code
 * shapeseek::BowRecognizer<pcl::PointXYZ> recognizer("parts.db");
 * recognizer.addModel("mug", mug_mesh);
 * const auto answer = recognizer.identify(*scan);
 * if (answer.match)
 *   grasp(answer.results[0].model, *answer.results[0].scan_from_model);
 * \endcode
 *
 * Clouds may be organized and hold NaNs. Their sensor origin is used, and their normals if they
 * have any.
 * \tparam PointT Any type with members x, y and z. It needs no registration or instantiation.
 */
template <typename PointT>
class BowRecognizer : public Recognizer {
 public:
  using PointCloud = pcl::PointCloud<PointT>;             ///< What it takes.
  using Ptr = std::shared_ptr<BowRecognizer>;             ///< As elsewhere in PCL.
  using ConstPtr = std::shared_ptr<const BowRecognizer>;  ///< Enough for queries.

  using Recognizer::addModel;
  using Recognizer::identify;
  using Recognizer::measure;
  using Recognizer::Recognizer;
  using Recognizer::search;

  /** \brief States the metres per unit of the models to come, as 0.001 for CAD in millimetres.
   * Call it before threads share the recognizer. */
  void setModelUnit(double metres) { model_unit_ = metres; }

  /** \brief States the metres per unit of the scans to come. Poses are in that unit. */
  void setScanUnit(double metres) { scan_unit_ = metres; }

  /** \brief Stores a complete model: see Recognizer::addModel(). */
  void addModel(const std::string& name, const PointCloud& cloud, const Metadata& metadata = {}) {
    addModel(name, inUnit(toShape(cloud), model_unit_), metadata);
  }

  /** \brief Stores a complete mesh: see Recognizer::addModel(). */
  void addModel(const std::string& name, const pcl::PolygonMesh& mesh,
                const Metadata& metadata = {}) {
    addModel(name, inUnit(toShape(mesh), model_unit_), metadata);
  }

  /** \brief Which stored model a scan shows, and where; or none. */
  Identification identify(const PointCloud& scan, const IdentifyOptions& options = {}) const {
    return identify(inUnit(toShape(scan), scan_unit_), options);
  }

  /** \brief The same for some points of a cloud, such as a cluster. */
  Identification identify(const PointCloud& cloud, const pcl::Indices& indices,
                          const IdentifyOptions& options = {}) const {
    return identify(inUnit(toShape(cloud, indices), scan_unit_), options);
  }

  /** \brief The same for a scan that is a mesh. */
  Identification identify(const pcl::PolygonMesh& scan, const IdentifyOptions& options = {}) const {
    return identify(inUnit(toShape(scan), scan_unit_), options);
  }

  /** \brief The evidence for a pose from any source: see Recognizer::measure(). */
  Recognition measure(const PointCloud& scan, const PoseGuess& placed) const {
    return measure(inUnit(toShape(scan), scan_unit_), placed);
  }

  /** \brief The stored models of the same kind as a scan, a piece or a complete shape. */
  SearchAnswer search(const PointCloud& cloud, const SearchOptions& options = {}) const {
    return search(toShape(cloud), options);
  }

  /** \brief The same for some points of a cloud. */
  SearchAnswer search(const PointCloud& cloud, const pcl::Indices& indices,
                      const SearchOptions& options = {}) const {
    return search(toShape(cloud, indices), options);
  }

  /** \brief The same for a mesh. */
  SearchAnswer search(const pcl::PolygonMesh& mesh, const SearchOptions& options = {}) const {
    return search(toShape(mesh), options);
  }

  /** \brief A stored model as a cloud: its own points or, for a mesh, `samples` points spread over
   * its outer surface. */
  PointCloud getModelCloud(const std::string& name, std::size_t samples = 20'000) const {
    return toPointCloud<PointT>(modelCloud(name, samples));
  }

  /** \brief A stored model as a mesh, which has no polygons if the model is a cloud. */
  pcl::PolygonMesh getModelMesh(const std::string& name) const {
    return toPolygonMesh(model(name));
  }

 private:
  static Shape inUnit(Shape shape, std::optional<double> unit) {
    shape.unit = unit;
    return shape;
  }

  std::optional<double> model_unit_;
  std::optional<double> scan_unit_;
};

}  // namespace shapeseek
