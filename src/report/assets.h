#pragma once

#include <string_view>

// What the build makes of web/. The scripts are empty if it has left the front end out.
namespace shapeseek::assets {

extern const std::string_view kStyle;
extern const std::string_view kViewer;
extern const std::string_view kApp;

}  // namespace shapeseek::assets
