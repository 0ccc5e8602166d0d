#pragma once

#include <shapeseek/synthetic/scenes.h>

namespace shapeseek::synthetic {

/** \brief Objects on a table before a camera, all of which may be moved between frames. */
class TableSequence {
 public:
  /** \brief It starts as makeScene() with these options does. Their layout must have a table. */
  TableSequence(std::vector<Shape> meshes, SceneOptions options);

  /** \brief A frame with faults of its own. */
  Scene nextFrame();

  /** \brief Takes the camera around the vertical through the middle of the table. */
  void orbit(double angle);

  /** \brief Shifts an object on the table, and turns it about its own vertical. */
  void move(std::size_t object, const Eigen::Vector2d& shift, double angle = 0);

  /** \brief Takes an object far out of the view, or brings it back. */
  void setPresent(std::size_t object, bool is_present);

  /** \brief Holds a board between the camera and an object; or takes it away. */
  void hide(std::optional<std::size_t> object) { hidden_ = object; }

  Pose worldFromCamera() const { return options_.camera.camera_from_shape.inverse(); }

 private:
  std::vector<Shape> meshes_;
  SceneOptions options_;
  std::vector<Pose> world_from_model_;
  std::vector<bool> is_present_;
  std::optional<std::size_t> hidden_;
};

}  // namespace shapeseek::synthetic
