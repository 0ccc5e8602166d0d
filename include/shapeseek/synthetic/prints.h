#pragma once

#include <shapeseek/common/random.h>
#include <shapeseek/synthetic/scenes.h>

namespace shapeseek {

/** \brief The mesh with a generated print as its texels: a ground, with panels, discs and lines of
 * text. Two flavours of one design share all but the colours of some panels. */
Shape printed(Shape mesh, std::uint64_t design, std::uint64_t flavour = 0);

/** \brief How a scene is lit, and how its camera records colour. */
struct Lighting {
  /** \brief A distant lamp. */
  struct Lamp {
    Eigen::Vector3f direction;  ///< To it, in the camera's frame.
    Eigen::Array3f power;       ///< In red, green and blue.
  };

  /** \brief One lamp and ambient light of any white balance and exposure, under any camera. */
  static Lighting drawn(Random& random);

  std::vector<Lamp> lamps;                          ///< They cast no shadows.
  Eigen::Array3f ambient = Eigen::Array3f::Ones();  ///< At 1, a print comes out as it is.
  float gloss = 0;                                  ///< The strength of highlights.
  float dappling = 0;                               ///< The depth of soft shadows, below 1.
  float saturation = 1;                             ///< Of the camera.
  float noise = 0;                                  ///< Of each channel, in steps of 255.
  Eigen::Array2i offset = Eigen::Array2i::Zero();   ///< Of colour against depth, in pixels.
};

/** \brief Gives the cloud of a scene its colours. `models` are those that it was made of; one
 * without colour is grey, and all else is mottled. */
void illuminate(Scene& scene, const std::vector<Shape>& models, const Lighting& lighting,
                std::uint64_t seed = 0);

}  // namespace shapeseek
