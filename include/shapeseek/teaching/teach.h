#pragma once

#include <shapeseek/common/shape.h>

#include <string>

namespace shapeseek {

/** \brief One depth frame of an object that stands by itself on a table, near the middle. */
struct TeachingView {
  std::string name;  ///< For messages.
  Shape frame;       ///< A single view, organized or not.
  /** \brief The camera's pose, where the camera has moved and not the object, in the frame's unit.
   * Give it for all views or for none. */
  std::optional<Pose> world_from_camera = {};
};

/** \brief What became of one view. */
struct TaughtView {
  std::string name;                     ///< As given.
  std::optional<Pose> scan_from_model;  ///< The object in it, unless it was left out.
  std::string reason;                   ///< Why it was left out.
};

/** \brief A model that was fused from views. */
struct TaughtModel {
  /** \brief A cloud with normals, and with colours if the views have them, in the views' unit. It
   * stands on the plane z = 0 as in the first view that was used, whose camera is towards -y. */
  Shape model;
  std::vector<TaughtView> views;  ///< In the order given.
  /** \brief Of "top", "underside", "front", "back", "left" and "right", as in that view: the sides
   * from which the model is open. */
  std::vector<std::string> missing_sides;
};

/** \brief Learns an object that has no CAD model: cuts it out of each view, registers the views,
 * and fuses them. Store the result with Recognizer::addModel().
 *
 * Between views without poses the object may be turned on the table, or turned over, as long as
 * each view shares about a third of what it shows with another.
 * \throws UsageError for fewer than 2 views or more than 64, or for poses or units that only some
 * have.
 * \throws InputError if no two views fit together. */
TaughtModel teach(const std::vector<TeachingView>& views);

}  // namespace shapeseek
