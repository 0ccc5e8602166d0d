#pragma once

#include <array>
#include <string_view>

namespace shapeseek {

/** \brief A unit of length that users can name. */
struct Unit {
  std::string_view name;  ///< Its symbol.
  double metres;          ///< Its length.
};

/** \brief The units that users can name, the commonest first. */
inline constexpr std::array<Unit, 6> kUnits{
    {{"m", 1}, {"mm", 1e-3}, {"cm", 1e-2}, {"in", 0.0254}, {"ft", 0.3048}, {"um", 1e-6}}};

/** \brief Metres per unit for a symbol of kUnits in any letter case; throws UsageError otherwise.
 */
double metresPerUnit(std::string_view name);

}  // namespace shapeseek
