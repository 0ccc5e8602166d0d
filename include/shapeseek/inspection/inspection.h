#pragma once

#include <shapeseek/identification/identification.h>

namespace shapeseek {

class Identifier;

/** \brief How a part is inspected. Lengths are in the scan's unit. */
struct InspectOptions : IdentifyOptions {
  std::optional<std::string> model;  ///< The part's stored name, if it is known.
  /** \brief How far the surface may be from the model. If not given, it is four times the scan's
   * noise, so that all counts which the scanner can tell. */
  std::optional<double> tolerance;
  double min_scanned = 0.95;  ///< The share of the model's surface that a pass needs.
};

/** \brief A piece of surface that is not as the model says, or not known to be. */
struct SurfaceRegion {
  /** \brief What is there. */
  enum class Kind : std::uint8_t {
    kMissing,    ///< The scan lies within the model: wear, a dent, a fracture's face.
    kSurplus,    ///< It lies outside: a bump, a burr, more length.
    kBrokenOff,  ///< The model goes on beyond a fracture's face.
    kForeign,    ///< Clay or a fixture. It is no deviation, but what it covers is unscanned.
    kUnscanned,  ///< The scan says nothing of the model there.
  };

  Kind kind;                    ///< See Kind.
  Eigen::Vector3d place;        ///< Where it is deepest, or its middle, in the scan's coordinates.
  Eigen::Vector3d model_place;  ///< The same, in those of the model's file.
  double area;                  ///< In the scan's unit, squared.
  double depth;                 ///< Below 0 for missing material; 0 if unscanned.
};

/** \brief How a scan deviates from the first result's stored triangles, in the scan's unit. */
struct Deviation {
  double min = 0;        ///< The least signed distance, single outliers aside.
  double max = 0;        ///< The greatest.
  double rms = 0;        ///< Their root mean square.
  double tolerance = 0;  ///< As given or chosen.
  double within = 0;     ///< The share of the part's points that are within it.
  double scanned = 0;    ///< The share of the model's outer surface that was measured.
  double noise = 0;      ///< The standard deviation of the distances on the intact surface.
  /** \brief What the model's facets and their storage may add to a distance, on nineteen twentieths
   * of the scan. A region must exceed the tolerance by its own facets' share. */
  double facet_error = 0;
  std::vector<SurfaceRegion> regions;    ///< Those beyond the tolerance, the largest first.
  std::vector<SurfaceRegion> foreign;    ///< Likewise.
  std::vector<SurfaceRegion> unscanned;  ///< Likewise.
  /** \brief The scan as it was measured: each point once, and without a table. */
  Shape surface;
  std::vector<float> distances;  ///< Of its points. NaN where they are foreign.
};

/** \brief What an inspection comes to. */
enum class Outcome : std::uint8_t {
  kPass,          ///< No region deviates, and enough was scanned.
  kFail,          ///< One does.
  kIncomplete,    ///< None does, but too little was scanned.
  kUnidentified,  ///< It is not known which model to measure against.
};

/** \brief Which part a scan shows, and how it deviates. The first result's pose is that of the
 * measurement. */
struct Inspection : Identification {
  Outcome outcome = Outcome::kUnidentified;  ///< See Outcome.
  std::optional<Deviation> deviation;        ///< Unless it is unidentified.
};

/** \brief See Recognizer::inspect(). */
Inspection inspect(const Identifier& identifier, const Shape& scan,
                   const InspectOptions& options = {});

}  // namespace shapeseek
