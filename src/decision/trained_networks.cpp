#include "decision/network.h"

namespace shapeseek {

const Network& cutOutNetwork() {
  static constexpr float kNumbers[] = {
#include "decision/weights/cut_out.inc"
  };
  static const Network network = Network::fromNumbers(kNumbers);
  return network;
}

const Network& sceneNetwork() {
  static constexpr float kNumbers[] = {
#include "decision/weights/scene.inc"
  };
  static const Network network = Network::fromNumbers(kNumbers);
  return network;
}

}  // namespace shapeseek
