#pragma once

#include <shapeseek/geometry/point_grid.h>
#include <shapeseek/geometry/render.h>
#include <shapeseek/registration/icp.h>

#include <mutex>

namespace shapeseek {

/** \brief A model's surface, finely enough to measure a scan's noise against it. Its frame is the
 * model's working coordinates. Threads may share it. */
class DenseModel {
 public:
  /** \brief From a mesh or a complete cloud. */
  explicit DenseModel(const Shape& model);

  /** \brief The cleaned model. Its origin and unit lead back to its file's coordinates. */
  const Shape& shape() const { return *shape_; }

  /** \brief The discs that stand for the surface, in no order. A mesh's face either way. */
  const Surfels& surfels() const { return surfels_; }

  /** \brief Of the sphere around the origin that holds the model. */
  float radius() const { return radius_; }

  /** \brief How far the discs of a cloud scatter about its true surface; 0 for a mesh. */
  float noise() const { return noise_; }

  /** \brief Pairs each point with the surface, if that is within 8% of the radius. */
  Correspondences pair(Surfels points) const;

  /** \brief pair(), for icp(). The model must outlive it. */
  Pairing pairing() const {
    return [this](Surfels points, float /*width*/) { return pair(std::move(points)); };
  }

  /** \brief The share of the points that are farther than `tolerance` from the surface. */
  float shareOff(Surfels points, float tolerance) const;

  /** \brief What the camera sees of the model. */
  DepthImage render(const Camera& camera) const;

  /** \brief The same to within 0.4% of the model's size, and far sooner if its mesh is fine. */
  DepthImage renderCoarsely(const Camera& camera) const;

  /** \brief The normals, of either sign, by the sources of renderCoarsely()'s pixels. */
  const Points& coarseNormals() const { return coarse().normals; }

  /** \brief Whether those normals all point out, as a cloud's own may. What a camera sees of their
   * backs is then a gap in the model, such as an underside that was never scanned. */
  bool isOneSided() const { return coarse().is_one_sided; }

 private:
  struct Coarse {
    std::once_flag made;
    std::shared_ptr<const Shape> mesh;
    Points normals;  // Of its triangles, or of a cloud's discs.
    bool is_one_sided = false;
  };

  const Coarse& coarse() const;

  std::shared_ptr<Coarse> coarse_ = std::make_shared<Coarse>();
  std::shared_ptr<const Shape> shape_;
  Surfels surfels_;
  PointGrid near_grid_;  // Answers for most points, from far fewer discs.
  PointGrid grid_;
  float radius_ = 0;
  float noise_ = 0;
};

}  // namespace shapeseek
