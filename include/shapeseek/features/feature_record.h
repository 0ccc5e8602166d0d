#pragma once

#include <shapeseek/common/bytes.h>
#include <shapeseek/features/describer.h>

namespace shapeseek {

/** \brief Features as a record of one byte for each element of a descriptor. Elements keep their
 * value to within 1/254 of their row's largest. */
Bytes packFeatures(const Features& features);

/** \brief What packFeatures() packed. */
Features unpackFeatures(std::string_view record);

}  // namespace shapeseek
