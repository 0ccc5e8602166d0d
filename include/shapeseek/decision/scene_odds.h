#pragma once

#include <shapeseek/decision/scan_examiner.h>

namespace shapeseek {

/** \brief The log odds that a model really stands in a cluttered scene, from a finding on the
 * points near it. Nothing but clutter fits some small model somewhere, so the odds start low.
 * \param finding The finding.
 * \param accounted How many of its `beside` points belong to other objects. */
float logOddsInScene(const Finding& finding, std::size_t accounted);

}  // namespace shapeseek
