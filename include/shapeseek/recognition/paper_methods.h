#pragma once

#include <shapeseek/recognition/method.h>

namespace shapeseek {

/** \brief The method "li-godil". */
Method paperMethod(std::string_view name);

}  // namespace shapeseek
