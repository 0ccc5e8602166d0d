#pragma once

#include <shapeseek/registration/alignment.h>

namespace shapeseek {

// Turns about the vertical, in even steps.
std::vector<Eigen::Matrix3f> uprightTurns();

// Turns that put any side up, in coarser steps.
std::vector<Eigen::Matrix3f> anyTurns();

// The `count` rough poses of fixed_from_moved that lay most of one partial surface on another.
// Under each turn, the pairs of surfels that face the same way vote for the shift between them.
// With `stays_upright`, the shift is level. Both surfaces are from coarse to fine.
std::vector<Alignment> overlappingPoses(const Surfels& moved, const Surfels& fixed,
                                        const std::vector<Eigen::Matrix3f>& turns,
                                        bool stays_upright, std::size_t count);

}  // namespace shapeseek
