#pragma once

#include <shapeseek/decision/evidence.h>

#include <array>

#include "registration/hypothesis.h"

// What is measured of a posed model and a scan. Lengths are in units of Scan::size, except in
// Evidence. None of it depends on the scan's frame or unit.
namespace shapeseek {

// The more is searched, the better something fits by chance.
struct SearchBreadth {
  std::size_t models = 1;
  bool any_scale = false;
};

// How good the sensor is, and how telling the shape that it saw.
struct ScanMeasures {
  float scatter = 0;
  float grain = 0;
  float resolution = 0;
  float area = 0;
  float surfels = 0;
  float interior = 0;              // The share of the surfels.
  std::array<float, 2> extents{};  // The two lesser variances of the points, as shares of all.
  std::array<float, 2> bends{};    // The same of the normals: 0 and 0 on a plane.
  SearchBreadth breadth = {};
  bool is_view = false;
  bool is_view_guessed = false;  // A piece of several views may pass for one.
  float support = 0;             // Scan::support_share.
};

// The distances of the scan's surfels from the model.
struct ResidualMeasures {
  static constexpr std::array kSizes{0.012F, 0.025F, 0.05F, 0.1F};
  static constexpr std::array kNoises{2.F, 4.F, 8.F};

  std::array<float, kSizes.size()> beyond_size{};    // The shares that are farther than these.
  std::array<float, kNoises.size()> beyond_noise{};  // Likewise.
  float interior_off = 0;                            // The share of the interior beyond tolerance.
  float interior_far = 0;                            // That beyond 0.05 sizes.
  float interior_residual = 0;
  float rough = 0;    // The deviation within cells of about 8 surfels.
  float smooth = 0;   // That of those cells' means.
  float broad = 0;    // That of the means of cells of about 64 surfels.
  float peak = 0;     // Nearly the largest mean of a small cell.
  float tilt = 0;     // The mean of 1 - |cosine| between the normals, in the interior.
  float crossed = 0;  // The share of the explained surfels whose normals are far apart.
  float specks = 0;   // The share in patches, however small, that are near the model.
  float distant = 0;  // The part of Evidence::foreign that is far from the model.
  float sunken = 0;   // The share in patches inside the model, as a fracture's face is.
  float least = 0;    // The deviation of the nearest third, which damage leaves alone.
};

// What another size of the scan would gain. Both are 0 if none fits better.
struct GrowthMeasures {
  float change = 0;  // The logarithm of the factor that fits best.
  float gain = 0;    // The share of the disagreement that it would remove.
};

// What a linear map of the scan would gain, and how firmly the surfaces hold the pose.
struct StrainMeasures {
  float stretch = 0;                // The largest change along any axis.
  float stretch_gain = 0;           // The share of the squared residual that it would remove.
  std::array<float, 3> firmness{};  // Against the three loosest rigid motions: 0 if they are free.
};

// Whether the model's surface ends where the scan's does.
struct OutlineMeasures {
  float ends = 0;    // The share of the outline at which it does.
  float gap = 0;     // The median distance from those points on to its edge.
  float spread = 0;  // Between that distance's quartiles.
};

// The shares of the model's view. What the first three leave over has no measurement.
struct ViewMeasures {
  float confirmed = 0;  // The model was measured.
  float hidden = 0;     // Something before the model was measured.
  float violated = 0;   // Something behind it was: the sensor saw through.
  float steep = 0;      // The model is seen almost edge-on, where sensors fail.
  float unseen = 0;     // It is not, yet nothing was measured there or nearby.
  float holes = 0;      // It is not, and nothing was measured there but all around.
  // The share of the confirmed silhouette behind which the depth falls away. It is low for a model
  // that merely fits into a larger surface.
  float outlined = 0;
};

struct ModelMeasures {
  float radius = 0;
  float noise = 0;  // Of a model that is a cloud.
};

// A hypothesis after its last refinement, and what was decided of it.
struct Assessment {
  Hypothesis hypothesis;
  Evidence evidence;    // In the scan's working coordinates, like the next two.
  float tolerance = 0;  // The distance up to which a point is explained.
  float leeway = 0;  // Poses that put the model this near to each other are one, for this sensor.
  float fit = 0;     // From 0 to 1. Compares among the hypotheses of one object.
  float probability = 0;
  // How much likelier the scan's colours are if it is right, as a logarithm. 0 without colour.
  float color_odds = 0;
  bool is_held_by_print = false;  // Whether they rule its model's symmetries out.
};

// That of a cut-out, with all that was measured.
struct VerifiedHypothesis : Assessment {
  float size = 0;                // Scan::size.
  std::vector<float> distances;  // Of each surfel from the model.

  ScanMeasures scan;
  ModelMeasures model;
  ResidualMeasures residual;
  GrowthMeasures growth;
  StrainMeasures strain;
  OutlineMeasures outline;
  ViewMeasures view;
};

// The two lesser eigenvalues of the vectors' second moments about a centre, as shares of all three.
std::array<float, 2> lesserMoments(const Points& vectors, const Eigen::Vector3f& centre);

// Assessment::leeway. The smooth part of the residual is in sizes.
float leewayOf(float tolerance, float smooth, float size);

}  // namespace shapeseek
