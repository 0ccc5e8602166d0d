#pragma once

#include "decision/measures.h"
#include "registration/model_view.h"

// What is measured of a posed model in a scene. Lengths are in gauges (see gaugeOf()), and none of
// it depends on the scene's frame or unit, or on anything far from the model.
namespace shapeseek {

// What the sensor measured on a ray that meets the model.
enum class Sight : std::uint8_t {
  kOutside,    // The ray misses the model.
  kConfirmed,  // The model.
  kHidden,     // Something before it.
  kViolated,   // Something behind it.
  kMissing,    // Nothing.
};

// The pixels that a posed model covers.
struct Footprint {
  struct Cell {
    Sight sight = Sight::kOutside;
    std::int8_t agreement = 0;  // 100 on the model, and -100 where the sensor saw through it.
  };

  Window window;
  std::vector<Cell> cells;

  // Under a pixel of any level.
  Cell at(const Pixel& pixel, std::size_t level) const {
    const auto centre = [&](int at) { return ((2 * at + 1) << level) >> (window.level + 1); };
    const Pixel own(centre(pixel.x()), centre(pixel.y()));
    return window.contains(own) ? cells[window.indexOf(own)] : Cell();
  }
};

struct SceneMeasures {
  // How good the sensor is there, and how telling the model's shape.
  struct Setting {
    float noise = 0;
    float finest_noise = 0;  // At the sensor's own resolution.
    float resolution = 0;    // Of the sensor.
    float pixels = 0;        // That the model fills.
    float model_noise = 0;
    float spread = 0;  // Of the model.
    float girth = 0;   // Twice the area of its silhouette over the outline's length.
    float steep = 0;   // The share of the pixels that see it almost edge-on.
    bool is_view_guessed = false;
  };

  // Shares of some of the model's pixels. What they leave over is missing.
  struct Sights {
    float confirmed = 0;
    float hidden = 0;
    float violated = 0;
  };

  // The distances along the model's normals, in the core: the pixels that are neither steep nor on
  // the outline.
  struct Fit {
    static constexpr std::array kLimits{0.015F, 0.04F, 0.1F, 0.3F};

    std::array<float, kLimits.size()> before{};  // The shares that are so far before the model.
    std::array<float, kLimits.size()> behind{};
    float beyond_noise = 0;  // The share of the confirmed that noise does not explain.
    float residual = 0;
    float smooth = 0;  // As in ResidualMeasures, like the next four.
    float broad = 0;
    float peak = 0;
    float tilt = 0;
    float crossed = 0;
    float creases = 0;  // Their mean, where the model is confirmed.
    // The share of the confirmed pixels' border at which the surface leaves the model smoothly. An
    // occluder would bring a step or a crease.
    float peeled = 0;
    float seen = 0;                  // The share of the model's whole surface that is confirmed.
    std::array<float, 2> extents{};  // As in ScanMeasures, like the next.
    std::array<float, 2> bends{};
  };

  // Shares of the model's outline.
  struct Outline {
    float stepped = 0;       // The measured depth falls away there.
    float shadowed = 0;      // The measurements end there.
    float overshadowed = 0;  // They do, and take up again nearer: the shadow is not the model's.
    float bridged = 0;       // They do, and take up again as deep: it may be a hole in one surface.
    float creased = 0;       // The surface folds inwards, as where the object stands on a table.
    float occluded = 0;      // Something nearer lies there.
    float continued = 0;     // The measured surface goes on.
    float worst_side = 0;    // The most that is continued on any one of eight sides.
    float run = 0;           // How far the surface goes on, in the mean.
    float longest_run = 0;
    float gap = 0;         // The median distance on to the measured edges.
    float gap_spread = 0;  // Between its quartiles.
    float fold = 0;        // The mean inward turn of the surface across it, in radians.
  };

  // The largest plane around the outline that the model rises from, such as a table.
  struct Support {
    float share = 0;      // Of the outline, that has it outside.
    float clearance = 0;  // Of the model's lowest point. Below 0, it passes through.
    float flush =
        0;  // The share that has a plane level with the model's top, such as a neighbour's.
  };

  Setting setting;
  Sights all;
  Sights core;
  float out_of_frame = 0;
  Fit fit;
  StrainMeasures strain;
  Outline outline;
  Support support;
};

// A refined hypothesis of a scene, with all that was measured and decided of it. Its scan is the
// camera's frame.
struct Sighting : Assessment {
  float gauge = 0;
  Footprint footprint;
  std::vector<Pixel> confirmed;  // A sample of those pixels, at the footprint's level.
  float confirmed_area = 0;      // Of them all, in pixels of the finest level.
  SceneMeasures measures;
  float log_odds = 0;  // That it is right, by these measures alone.
  // For a tracker: the number of the track that it continues, and of the hypothesis in that.
  std::optional<std::pair<std::size_t, std::size_t>> follows;
};

}  // namespace shapeseek
