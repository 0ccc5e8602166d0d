#pragma once

#include <string>
#include <string_view>

namespace shapeseek::html {

/** \brief The text, safe between tags and within a quoted attribute. */
std::string escaped(std::string_view text);

/** \brief Without padding, which browsers do not need. */
std::string base64(std::string_view bytes);

}  // namespace shapeseek::html
