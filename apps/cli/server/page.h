#pragma once

#include "server/endpoint.h"

namespace shapeseek::cli {

// The page, its parts and /openapi.json, by their paths. They hold nothing of the database.
std::map<std::string, Response> fixedFiles(const std::vector<Route>& routes);

}  // namespace shapeseek::cli
