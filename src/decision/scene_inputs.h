#pragma once

#include <shapeseek/common/matrix.h>

#include "decision/sighting.h"

// What the two networks of a scene are given. See scene_decision.h.
namespace shapeseek {

// One row, from a sighting's own measures.
Matrix inputsOf(const Sighting& sighting);

// A row for each of some sightings that exclude each other. `others` are the scene's likely
// objects, and may include them.
Matrix inputsOf(std::span<const Sighting* const> rivals, std::span<const Sighting* const> others);

// The share of one sighting's confirmed pixels that confirm the other too.
float shareClaimed(const Sighting& one, const Sighting& other);

// Whether the two cannot both be right, since either lives on much of the other's pixels.
bool areRivals(const Sighting& one, const Sighting& other);

// Whether there is a patch, however small, that bears one out and not the other, and far less the
// other way round.
bool clearlyLeads(const Sighting& one, const Sighting& other);

// The share of one model that is more than `depth` inside the other. Their scans must be the same.
float shareInside(const Assessment& one, const Assessment& other, float depth);

}  // namespace shapeseek
