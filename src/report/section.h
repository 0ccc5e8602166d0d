#pragma once

#include <shapeseek/report/html.h>

#include "report/view_3d.h"

// What the sections of a page are put together from. Arguments are text unless they say "markup".
namespace shapeseek::html {

// How a section's share of its page is spent.
struct Budget {
  explicit Budget(std::size_t sections);

  std::size_t view;  // Bytes.
  std::size_t pictures;
  int pixels;  // Across a picture.
};

// `mood` is "sure", "unsure", "bad" or empty.
std::string heading(const std::string& query, std::string_view mood, std::string_view verdict);

// A stored model's name. The server's page makes it a link.
std::string modelName(const std::string& name);

std::string picture(const Shape& shape, const Attitude& attitude, const Budget& budget);

std::string card(const std::string& picture_markup, const std::string& name_markup,
                 const std::string& note);

// A button that leads to one of the view's marks.
std::string markButton(std::size_t mark, const std::string& markup);

std::string lengthInWords(double length, std::optional<double> unit);
std::string metadataList(const Metadata& metadata);
std::string evidenceList(const Recognition& result, std::optional<double> unit);
std::string substitutesTable(const std::vector<Substitute>& substitutes,
                             std::optional<double> unit);

// The view at the left, or above on a narrow screen.
std::string viewBeside(const View3d& view, const Budget& budget, const std::string& markup);

}  // namespace shapeseek::html
