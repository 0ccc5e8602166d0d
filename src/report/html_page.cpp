#include <shapeseek/report/html.h>

#include "report/assets.h"
#include "report/markup.h"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <format>

namespace shapeseek {

std::string html::escaped(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    if (std::string_view("<>&\"'").find(c) != std::string_view::npos)
      safe += std::format("&#{};", int{c});
    else
      safe += c;
  }
  return safe;
}

std::string html::base64(std::string_view bytes) {
  using namespace boost::archive::iterators;
  using Digits = base64_from_binary<transform_width<const char*, 6, 8>>;
  return {Digits(bytes.data()), Digits(bytes.data() + bytes.size())};
}

HtmlSection textHtml(const std::string& heading, const std::string& text, const std::string& svg) {
  std::string markup = std::format("<h2>{}</h2>\n", html::escaped(heading));
  if (!svg.empty()) {
    markup +=
        std::format("<img class=\"plot\" alt=\"Plot\" src=\"data:image/svg+xml;base64,{}\">\n",
                    html::base64(svg));
  }
  return {markup + std::format("<pre>{}</pre>\n", html::escaped(text))};
}

std::string htmlPage(const std::string& title, const std::vector<HtmlSection>& sections) {
  std::string page = std::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
<h1>{0}</h1>
)",
                                 html::escaped(title), assets::kStyle);
  for (const HtmlSection& section : sections)
    page.append("<section>\n").append(section.markup).append("</section>\n");
  return page + std::format("<script>{}</script>\n</html>\n", assets::kViewer);
}

}  // namespace shapeseek
