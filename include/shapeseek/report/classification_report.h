#pragma once

#include <shapeseek/evaluation/classification.h>
#include <shapeseek/report/json.h>
#include <shapeseek/search/classifier.h>

namespace shapeseek {

/** \brief An answer as `shapeseek classify --json` prints it. */
Json classificationJson(const std::string& query, const Classification& answer);

/** \brief The verdict and a table, for a person. */
std::string classificationText(const std::string& query, const Classification& answer);

/** \brief The figures as `shapeseek evaluate --classify --json` prints them. */
Json accuracyJson(const ClassificationFigures& figures);

/** \brief A table of the figures, for a person. */
std::string accuracyText(const ClassificationFigures& figures);

}  // namespace shapeseek
