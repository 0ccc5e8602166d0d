#pragma once

#include "server/endpoint.h"

// An endpoint's options as the parameters of a URL: `--top 3 --any-scale` is
// `top=3&any-scale=true`.
namespace shapeseek::cli {

// What requests have besides an endpoint's own.
struct CommonParameters {
  std::string file;
  std::string job;
};

Syntax declareQuery(const Route& route, Endpoint& endpoint, CommonParameters& common);

// Throws UsageError.
void applyQuery(const Request& request, const Syntax& syntax);

// The routes and their parameters, as OpenAPI 3.1.
std::string openApiDocument(const std::vector<Route>& routes);

}  // namespace shapeseek::cli
