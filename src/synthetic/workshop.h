#pragma once

#include <shapeseek/common/random.h>
#include <shapeseek/synthetic/parts.h>

#include "synthetic/solids.h"

namespace shapeseek::synthetic {

/** \brief Where one part is made. Lengths are in millimetres until it leaves.
 *
 * The order in which a function's arguments are evaluated depends on the compiler, so each random
 * draw has a statement of its own, or stands in braces.
 */
class Workshop {
 public:
  Workshop(std::uint64_t seed, const PartOptions& part_options)
      : options(part_options), random(seed) {}

  double between(double low, double high) { return low + (high - low) * random.uniform(); }
  int count(int low, int high) { return low + static_cast<int>(random.below(high - low + 1)); }
  bool chance(double share) { return random.uniform() < share; }

  Outline disc(const Point2& centre, double radius) const {
    return circle(centre, radius, options.segments);
  }

  /** \brief Equal holes on a circle about zero. */
  std::vector<Outline> boltCircle(int holes, double pitch_radius, double hole_radius) const;

  void add(const Shape& solid, const Pose& pose = Pose::Identity()) { append(mesh, solid, pose); }

  void addTurned(const Outline& profile, const Pose& pose = Pose::Identity()) {
    add(revolve(profile, options.segments), pose);
  }

  /** \brief A ring about the z axis of `pose`, or a cylinder if `bore` is 0. */
  void addSleeve(double bore, double radius, double z0, double z1,
                 const Pose& pose = Pose::Identity()) {
    addTurned({{bore, z0}, {radius, z0}, {radius, z1}, {bore, z1}}, pose);
  }

  /** \brief The plate that takes the extra hole, where it has most room clear of `covered`. */
  void addMainPlate(const Outline& outline, std::vector<Outline> holes, double thickness,
                    const std::vector<Outline>& covered);

  PartOptions options;
  Random random;
  Shape mesh;
};

void makeGear(Workshop& shop);
void makeFlange(Workshop& shop);
void makeBolt(Workshop& shop);
void makeShaft(Workshop& shop);
void makeHandwheel(Workshop& shop);
void makeFitting(Workshop& shop);
void makeBracket(Workshop& shop);
void makeLever(Workshop& shop);
void makeHousing(Workshop& shop);
void makeFigure(Workshop& shop);

}  // namespace shapeseek::synthetic
