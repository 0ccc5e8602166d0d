#include "decision/network.h"

namespace shapeseek {

const Network& cutOutNetwork() {
  static constexpr float kNumbers[] = {
#include "decision/weights/cut_out.inc"
  };
  static const Network network = Network::fromNumbers(kNumbers);
  return network;
}

const Network& damageNetwork() {
  static constexpr float kNumbers[] = {
#include "decision/weights/damage.inc"
  };
  static const Network network = Network::fromNumbers(kNumbers);
  return network;
}

const Network& colorNetwork() {
  static constexpr float kNumbers[] = {
#include "decision/weights/color.inc"
  };
  static const Network network = Network::fromNumbers(kNumbers);
  return network;
}

const SceneNetworks& sceneNetworks() {
  static constexpr float kRegions[] = {
#include "decision/weights/region.inc"
  };
  static constexpr float kSightings[] = {
#include "decision/weights/sighting.inc"
  };
  static constexpr float kContests[] = {
#include "decision/weights/contest.inc"
  };
  static const SceneNetworks networks{Network::fromNumbers(kRegions),
                                      Network::fromNumbers(kSightings),
                                      Network::fromNumbers(kContests)};
  return networks;
}

}  // namespace shapeseek
