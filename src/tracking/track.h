#pragma once

#include "detection/region_search.h"
#include "detection/scene_objects.h"

namespace shapeseek {

// One object through the frames. Its poses start from the camera's frame of the current view.
class Track {
 public:
  // From the contest in which it was first seen.
  explicit Track(const Contest& contest);

  // For a new view: the scene's motion takes it along, and its own leads on.
  void advance(const Alignment& view_from_last);

  // Its hypotheses in the new view, as far as they are found near where they are expected. The
  // `number` goes into Sighting::follows.
  std::vector<Sighting> follow(const RegionSearch& search, const StoredModels& models,
                               std::size_t number) const;

  // How far a pose is from where the object is expected, in diameters. Infinite for another model.
  float distanceTo(const Hypothesis& found) const;

  // Turns a sighting by its model's symmetry to where the object was, unless the scene objects. ICP
  // lets a can spin on its sensor's noise, and a search finds any of a box's poses.
  void holdTurn(const RegionSearch& search, const StoredModels& models, Sighting& found) const;

  // Takes this frame's contest in, and gives that the probabilities of all frames.
  void update(Contest& contest, std::size_t number, const StoredModels& models);

  // Whether the sensor sees through every place where it is expected.
  bool isGone(const SceneView& view, const StoredModels& models) const;

  // For a changed database. False if its model has left.
  bool renumber(const StoredModels& from, const StoredModels& to);

  std::size_t model() const { return beliefs_[0].hypothesis.model; }
  std::size_t framesUnseen() const { return frames_unseen_; }

  std::optional<std::uint64_t> id;  // From when it is first listed.
  bool is_listed = false;
  bool is_dropped = false;              // It was never listed, and has become unlikely.
  std::vector<Alignment> unseen_turns;  // See unseenTurns().

 private:
  struct Belief {
    Hypothesis hypothesis;  // Where it was last seen.
    float probability;
  };

  void believe(const Contest& contest);
  Alignment stepTo(const Hypothesis& found, const StoredModels& models) const;
  bool isMoving() const;
  Hypothesis coasting(Hypothesis resting) const;

  std::vector<Belief> beliefs_;  // The best, then its rivals.
  // In the model's frame: its own motion in one frame, and in all since it was last seen.
  Alignment step_, coast_;
  float log_odds_ = 0;  // Of its last sighting, like the next.
  float tolerance_ = 0;
  float weight_ = 1;  // Of the frames so far.
  std::size_t frames_unseen_ = 0;
};

}  // namespace shapeseek
