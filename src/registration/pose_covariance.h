#pragma once

#include "registration/model_view.h"

namespace shapeseek {

// Of a small shift and a small turn about the three axes, in that order.
using PoseCovariance = Eigen::Matrix<double, 6, 6, Eigen::RowMajor>;

// How far the measurements err, as deviations that many neighbours share.
struct ViewErrors {
  float surface;    // Along the normals.
  float outline;    // Across the rays.
  float tolerance;  // Farther points do not hold the pose.
};

// How uncertain the pose of an aligned model is, with the turn about the camera's origin.
PoseCovariance poseCovariance(const SceneView& scene, const ModelView& view, float gauge,
                              const ViewErrors& errors);

// The same uncertainty in another frame, with the turn about `centre` there.
PoseCovariance movedCovariance(const PoseCovariance& covariance, const Pose& to_from,
                               const Eigen::Vector3d& centre);

}  // namespace shapeseek
