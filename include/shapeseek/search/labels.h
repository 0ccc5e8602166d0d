#pragma once

#include <map>
#include <string>

namespace shapeseek {

/** \brief Each labelled model's class, by the model's name. Labels never influence a ranking. */
using Labels = std::map<std::string, std::string>;

}  // namespace shapeseek
