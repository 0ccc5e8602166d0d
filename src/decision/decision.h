#pragma once

#include "decision/measures.h"
#include "decision/network.h"

// The hypotheses of one scan compete, with each other and with an object that is not stored:
//   p_i = exp(s_i) / (1 + sum_j exp(s_j)),
// where s_i is a network's answer to the measures of hypothesis i and to its lead over the others.
namespace shapeseek {

// Sets each hypothesis's fit, and puts the best first. The fit is the mean of (1 + (d / w)^2)^-2
// over the scan's surfels, with one width w for all: about the tolerance of the closest.
void rankByFit(std::vector<VerifiedHypothesis>& hypotheses);

// The network's inputs, in a row for each hypothesis. Their fits must be set.
Matrix inputsOf(std::span<const VerifiedHypothesis> hypotheses);

// The p_i of the s_i.
std::vector<float> probabilitiesOf(std::vector<float> log_odds);

// Sets the probabilities of hypotheses that exclude each other, and puts the likeliest first.
void decide(std::vector<VerifiedHypothesis>& hypotheses, const Network& network);

// That any of them is right.
float totalProbability(std::span<const VerifiedHypothesis> hypotheses);

// Of the likeliest hypothesis's probability: one that has so much is its rival.
inline constexpr float kLeastRivalShare = 0.1F;

// How many hypotheses after the likeliest are too likely beside it to be ignored.
std::size_t countRivals(std::span<const VerifiedHypothesis> decided);

}  // namespace shapeseek
