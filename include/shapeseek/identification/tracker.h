#pragma once

#include <shapeseek/identification/detection.h>
#include <shapeseek/identification/identifier.h>

namespace shapeseek {

/** \brief What holds for all frames of a Tracker. */
struct TrackOptions {
  /** \brief An object that is hidden or out of the frame keeps its id for so many frames. */
  std::size_t hidden_frames = 30;
};

/** \brief Detection in the consecutive frames of one camera, with an id for each object.
 *
 * \code
 * shapeseek::Tracker tracker(recognizer.cascades()->identifier());
 * for (const shapeseek::Shape& frame : frames)
 *   for (const auto& object : tracker.track(frame).results)
 *     show(*object.id, *object.scan_from_model);
 * \endcode
 *
 * Known objects are refined from where their motion leads, and verified as in Detector. What they
 * leave unexplained is searched a little in each frame. The camera may move. One thread at a time
 * may use a tracker.
 */
class Tracker {
 public:
  /** \brief See Cascades::identifier(). */
  explicit Tracker(std::shared_ptr<const Identifier> identifier, TrackOptions options = {});
  Tracker(Tracker&&) noexcept;             ///< Takes the tracks along.
  Tracker& operator=(Tracker&&) noexcept;  ///< Likewise.
  ~Tracker();

  /** \brief The objects in the next frame. Their probabilities draw on the last frames, and one
   * that is listed stays so down to a quarter of `options.min_probability`. */
  Detections track(const Shape& frame, const DetectOptions& options = {});

  /** \brief The same for a frame in the coordinates of a camera whose pose is known, in the frame's
   * unit. That predicts where the objects are, and their poses come in the world's coordinates. */
  Detections track(Shape frame, const Pose& world_from_camera, const DetectOptions& options = {});

  /** \brief Forgets all objects, as after a cut in the stream. No id is used again. */
  void reset();

  /** \brief Takes up a changed database. Objects whose models are still in it keep their ids. */
  void setIdentifier(std::shared_ptr<const Identifier> identifier);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace shapeseek
