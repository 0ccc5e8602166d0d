#pragma once

#include <shapeseek/report/json.h>
#include <shapeseek/teaching/teach.h>

namespace shapeseek {

/** \brief What teach() did, as docs/cli.md describes it. */
Json taughtJson(const std::string& name, const TaughtModel& taught);

/** \brief The same for a reader. */
std::string taughtText(const std::string& name, const TaughtModel& taught);

}  // namespace shapeseek
