#pragma once

#include <shapeseek/report/json.h>
#include <shapeseek/search/duplicate_finder.h>

namespace shapeseek {

/** \brief A group as `shapeseek duplicates --json` prints it. */
Json duplicatesJson(const DuplicateGroup& group);

/** \brief All groups as a table for a person. */
std::string duplicatesText(const std::vector<DuplicateGroup>& groups);

}  // namespace shapeseek
