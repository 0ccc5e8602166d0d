#pragma once

#include <shapeseek/common/shape.h>

#include <string>
#include <string_view>

namespace shapeseek {

/** \brief A kind of generated part. */
struct PartFamily {
  std::string_view name;  ///< Such as "gear".
  bool is_chiral;         ///< Every member differs from its mirror image.
  bool can_be_drilled;    ///< PartOptions::extra_hole changes every member.
};

/** \brief The kinds of generated parts. */
inline constexpr std::array<PartFamily, 10> kPartFamilies{{{"gear", false, true},
                                                           {"bracket", true, true},
                                                           {"flange", false, true},
                                                           {"fitting", false, false},
                                                           {"figure", true, false},
                                                           {"lever", true, true},
                                                           {"bolt", false, false},
                                                           {"housing", true, true},
                                                           {"shaft", false, false},
                                                           {"handwheel", false, false}}};

/** \brief Ways to vary one part while all else about it stays. */
struct PartOptions {
  int segments = 32;        ///< Facets to a full circle, from 12. Another value meshes it anew.
  bool extra_hole = false;  ///< One more hole, in a family that can be drilled.
  /** \brief Figures only: bends the joints another way. Vertex i is the same point of the body for
   * every value, and the triangles are the same. */
  std::uint64_t bend = 0;
};

/** \brief A generated part. */
struct Part {
  std::string name;   ///< Its family and number, such as "gear-00120".
  PartFamily family;  ///< Its kind.
  Shape mesh;         ///< One or more closed solids that overlap, 4 to 35 cm across, in metres.
};

/** \brief Part `number` of an endless library. The number is the seed of its dimensions, and its
 * family is `kPartFamilies[number % kPartFamilies.size()]`. */
Part makePart(std::size_t number, const PartOptions& options = {});

/** \brief The given member of a family. \throws UsageError if there is no such family. */
Part makePart(std::string_view family, std::size_t member, const PartOptions& options = {});

/** \brief The mirror image in the plane x = 0. To rescale or move a shape, see transformed(). */
Shape mirrored(Shape shape);

}  // namespace shapeseek
