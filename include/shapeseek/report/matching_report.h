#pragma once

#include <shapeseek/report/json.h>
#include <shapeseek/search/matcher.h>

namespace shapeseek {

/** \brief An answer as `shapeseek match --json` prints it. */
Json matchingJson(const std::string& first, const std::string& second, const Matching& answer);

/** \brief A summary and the best `top` correspondences, for a person. */
std::string matchingText(const std::string& first, const std::string& second,
                         const Matching& answer, std::size_t top);

/** \brief Every correspondence as CSV, with the columns ax, ay, az, bx, by, bz and score. */
std::string matchingCsv(const Matching& answer);

}  // namespace shapeseek
