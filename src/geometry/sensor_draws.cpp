// The ranges of each kind's faults. Lengths are in pixels at the object until the last step.

#include <shapeseek/geometry/sensor_faults.h>

namespace shapeseek {
namespace {

// Many sensors are free of any one fault.
float sometimes(Random& random, float chance, float low, float high) {
  const float value = random.uniform(low, high);
  return random.uniform() < chance ? value : 0;
}

void drawStructuredLight(SensorFaults& faults, Random& random) {
  faults.noise = random.logUniform(0.2F, 1.2F);
  faults.correlation = random.uniform(1, 5);
  faults.grazing_angle = random.uniform(0.1F, 0.45F);
  faults.flying_share = sometimes(random, 0.4F, 0, 0.3F);
  faults.shadow_angle = random.uniform(0.04F, 0.14F);
  faults.overrun = sometimes(random, 0.8F, 0.5F, 3);
  faults.swelling = random.uniform(-2, 1.5F);
  faults.raggedness = random.uniform(0.2F, 1.2F);
  faults.blur = random.uniform(0.8F, 3);
  faults.blurred_step = random.uniform(4, 15);
  faults.bias = random.logUniform(0.2F, 2);
  faults.slant_bias = sometimes(random, 0.6F, -3, 3);
  faults.relief_error = sometimes(random, 0.6F, -0.1F, 0.05F);
  faults.focal_error = random.uniform(-0.02F, 0.02F);
  faults.depth_step = sometimes(random, 0.8F, 0.5F, 2.5F);
  faults.hole_share = sometimes(random, 0.35F, 0, 0.25F);
}

void drawStereo(SensorFaults& faults, Random& random) {
  faults.noise = random.logUniform(0.08F, 1.2F);
  faults.correlation = random.uniform(3, 12);
  faults.grazing_angle = random.uniform(0, 0.3F);
  faults.flying_share = sometimes(random, 0.5F, 0, 0.6F);
  faults.shadow_angle = sometimes(random, 0.7F, 0.04F, 0.15F);
  faults.overrun = sometimes(random, 0.5F, 0.5F, 3);
  faults.swelling = random.uniform(-2, 3.5F);
  faults.raggedness = random.uniform(0, 1);
  faults.blur = random.uniform(1.5F, 6);
  faults.blurred_step = random.logUniform(6, 60);
  faults.bias = random.logUniform(0.2F, 1.5F);
  faults.relief_error = sometimes(random, 0.5F, -0.1F, 0.05F);
  faults.focal_error = random.uniform(-0.015F, 0.015F);
  faults.depth_step = sometimes(random, 0.5F, 0.2F, 1.3F);
  faults.hole_share = sometimes(random, 0.3F, 0, 0.2F);
  faults.spike_share = sometimes(random, 0.2F, 0, 0.02F);
}

void drawTimeOfFlight(SensorFaults& faults, Random& random) {
  faults.noise = random.logUniform(0.25F, 1.5F);
  faults.correlation = random.uniform(1, 2);
  faults.grazing_angle = random.uniform(0.05F, 0.3F);
  faults.flying_share = random.uniform(0.3F, 1);
  faults.overrun = sometimes(random, 0.4F, 0.5F, 2);
  faults.swelling = sometimes(random, 0.4F, -2, 0);
  faults.blur = random.uniform(0.5F, 1.3F);
  faults.blurred_step = random.logUniform(5, 60);
  faults.multipath = random.uniform(0.2F, 1.5F);
  faults.bias = random.logUniform(0.1F, 1.2F);
  faults.slant_bias = random.uniform(-1, 3);
  faults.focal_error = random.uniform(-0.01F, 0.01F);
  faults.depth_step = sometimes(random, 0.5F, 0.2F, 0.8F);
  faults.hole_share = sometimes(random, 0.3F, 0, 0.25F);
}

void drawLaser(SensorFaults& faults, Random& random) {
  faults.noise = random.logUniform(0.03F, 0.6F);
  faults.correlation = random.uniform(1, 3);
  faults.grazing_angle = random.uniform(0.1F, 0.55F);
  faults.flying_share = sometimes(random, 0.4F, 0, 0.3F);
  faults.shadow_angle = random.uniform(0.1F, 0.5F);
  faults.swelling = sometimes(random, 0.5F, -2, 1.5F);
  faults.blur = sometimes(random, 0.5F, 0.5F, 1.5F);
  faults.blurred_step = random.uniform(3, 8);
  faults.bias = sometimes(random, 0.6F, 0, 0.4F);
  faults.focal_error = sometimes(random, 0.4F, -0.008F, 0.008F);
  faults.hole_share = sometimes(random, 0.4F, 0, 0.3F);
  faults.spike_share = sometimes(random, 0.35F, 0, 0.03F);
}

void drawLidar(SensorFaults& faults, Random& random) {
  faults.noise = random.logUniform(0.3F, 2);
  faults.grazing_angle = random.uniform(0.05F, 0.2F);
  faults.flying_share = random.uniform(0, 0.5F);
  faults.swelling = sometimes(random, 0.5F, 0, 1.5F);
  faults.bias = random.logUniform(0.1F, 1);
  faults.ring_step = 2 + static_cast<int>(random.below(5));
}

}  // namespace

SensorFaults drawSensor(SensorKind kind, float pixel, Random& random) {
  constexpr std::array kDraws{drawStructuredLight, drawStereo, drawTimeOfFlight, drawLaser,
                              drawLidar};
  static_assert(kDraws.size() == kSensorKindNames.size());
  SensorFaults faults;
  faults.bias_width = random.logUniform(12, 70);
  faults.hole_width = random.logUniform(4, 30);
  kDraws.at(std::to_underlying(kind))(faults, random);
  for (float* length :
       {&faults.noise, &faults.blurred_step, &faults.bias, &faults.slant_bias, &faults.depth_step})
    *length *= pixel;
  return faults;
}

}  // namespace shapeseek
