#include "report/section.h"

#include <shapeseek/report/answers.h>

#include <algorithm>
#include <format>

#include "report/markup.h"

namespace shapeseek::html {

Budget::Budget(std::size_t sections) {
  constexpr std::size_t kPageBytes =
      7'500'000;  // Of views and pictures. Words and scripts add some.
  const std::size_t bytes = std::clamp(kPageBytes / std::max(sections, 1UZ), 20'000UZ, 1'500'000UZ);
  view = bytes * 4 / 5;
  pixels = bytes > 200'000 ? 240 : 100;
  pictures = std::clamp(bytes / 5 / (pixels * pixels / 6), 3UZ, 23UZ);
}

std::string heading(const std::string& query, std::string_view mood, std::string_view verdict) {
  return std::format("<h2>{} <span class=\"verdict {}\">{}</span></h2>\n", escaped(query), mood,
                     escaped(verdict));
}

std::string modelName(const std::string& name) {
  return std::format("<a class=\"model\">{}</a>", escaped(name));
}

std::string picture(const Shape& shape, const Attitude& attitude, const Budget& budget) {
  return std::format(R"(<img alt="" src="data:image/png;base64,{}">)",
                     base64(thumbnail(shape, attitude, budget.pixels)));
}

std::string card(const std::string& picture_markup, const std::string& name_markup,
                 const std::string& note) {
  return std::format("<figure>{}<figcaption>{}<small>{}</small></figcaption></figure>\n",
                     picture_markup, name_markup, escaped(note));
}

std::string markButton(std::size_t mark, const std::string& markup) {
  return std::format(R"(<button type="button" data-mark="{}">{}</button>)", mark, markup);
}

std::string lengthInWords(double length, std::optional<double> unit) {
  return std::format("{:.3g} {}", length, unit ? unitText(unit) : "units");
}

std::string metadataList(const Metadata& metadata) {
  std::string items;
  for (const auto& [key, value] : metadata)
    items += std::format("<dt>{}<dd>{}\n", escaped(key), escaped(value));
  return items.empty() ? items : "<dl>\n" + items + "</dl>\n";
}

std::string evidenceList(const Recognition& result, std::optional<double> unit) {
  const Evidence& evidence = result.evidence;
  std::string items = std::format(
      "<li>{:.0f}% of the points lie on it.\n"
      "<li>They are typically {} from its surface; noise alone would cause {}.\n"
      "<li>They cover {:.0f}% of its surface.\n",
      100 * evidence.explained, lengthInWords(evidence.residual, unit),
      lengthInWords(evidence.noise, unit), 100 * evidence.seen);
  if (evidence.violated >= 0.005) {
    items += std::format("<li>The sensor saw through it in {:.0f}% of the view.\n",
                         100 * evidence.violated);
  }
  if (result.scale != 1)
    items += std::format("<li>Its file's coordinates are multiplied by {:.4g}.\n", result.scale);
  if (!result.symmetries.empty())
    items += "<li>It is symmetric, so its turns onto itself are as true a pose.\n";
  return "<ul>\n" + items + "</ul>\n";
}

std::string substitutesTable(const std::vector<Substitute>& substitutes,
                             std::optional<double> unit) {
  std::string rows;
  for (const Substitute& one : substitutes) {
    rows += std::format("<tr><td>{}<small>{}</small><td>{}<td>{}<td>{}\n", modelName(one.model),
                        escaped(metadataText(one.metadata)), dimensionsText(one.dimensions),
                        dimensionsText(one.query_dimensions),
                        lengthInWords(one.largest_deviation, unit));
  }
  return rows.empty() ? rows
                      : "<table><tr><th>Substitute<th>Its dimensions<th>The scan's"
                        "<th>Largest deviation\n" +
                            rows + "</table>\n";
}

std::string viewBeside(const View3d& view, const Budget& budget, const std::string& markup) {
  return std::format("<div class=\"beside\">{}<div>\n{}</div></div>\n",
                     viewMarkup(view, budget.view), markup);
}

}  // namespace shapeseek::html
