#pragma once

#include <shapeseek/recognition/duplicate_finder.h>
#include <shapeseek/report/json.h>

namespace shapeseek {

/** \brief A group as `shapeseek duplicates --json` prints it. */
Json duplicatesJson(const DuplicateGroup& group);

/** \brief All groups as a table for a person. */
std::string duplicatesText(const std::vector<DuplicateGroup>& groups);

}  // namespace shapeseek
