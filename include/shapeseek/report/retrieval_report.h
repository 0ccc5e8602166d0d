#pragma once

#include <shapeseek/evaluation/retrieval.h>
#include <shapeseek/report/json.h>

namespace shapeseek {

/** \brief One variant's figures as `shapeseek evaluate --json` prints them. */
Json retrievalJson(const RetrievalFigures& figures);

/** \brief A table for a person: one variant by class and group, or several side by side. */
std::string retrievalText(const std::vector<RetrievalFigures>& variants);

/** \brief The precision-recall curves as CSV, with the columns variant, class, group, recall and
 * precision. Class and group are empty for the curve of all queries. */
std::string curvesCsv(const std::vector<RetrievalFigures>& variants);

/** \brief An SVG plot of the precision-recall curves: one for each variant or, for a single
 * variant, one for each of its groups or of up to 10 classes besides. */
std::string curvesSvg(const std::vector<RetrievalFigures>& variants, const std::string& title);

}  // namespace shapeseek
