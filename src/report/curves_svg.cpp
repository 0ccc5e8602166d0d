#include <shapeseek/report/retrieval_report.h>
#include <shapeseek/report/text_table.h>

#include "report/markup.h"

#include <format>
#include <nlohmann/json.hpp>

namespace shapeseek {
namespace {

// In pixels.
constexpr int kPlotLeft = 56;
constexpr int kPlotTop = 40;
constexpr int kPlotSide = 340;
constexpr int kLegendLeft = kPlotLeft + kPlotSide + 20;
constexpr int kLegendRow = 18;
constexpr std::size_t kLetterWidth = 7;

constexpr std::size_t kMostClassCurves = 10;
// Okabe and Ito's colours, which the colour-blind tell apart. Further curves are dashed.
constexpr std::array kCurveColours{"#000000", "#e69f00", "#0072b2", "#009e73",
                                   "#d55e00", "#56b4e9", "#cc79a7"};
constexpr std::array kCurveDashes{"none", "7 4", "2 3"};

using Curves = std::vector<std::pair<std::string, RankingMeasures>>;

// XML allows neither control characters nor bytes that are no UTF-8, which Json replaces.
std::string svgText(const std::string& text) {
  return html::escaped(nlohmann::json::parse(Json(printable(text)).text()).get<std::string>());
}

Curves curvesToPlot(const std::vector<RetrievalFigures>& variants) {
  Curves curves;
  for (const RetrievalFigures& variant : variants)
    curves.emplace_back(variant.name, variant.overall);
  if (variants.size() == 1) {
    const auto& parts = variants[0].by_group.empty() ? variants[0].by_class : variants[0].by_group;
    if (parts.size() <= kMostClassCurves)
      curves.insert(curves.end(), parts.begin(), parts.end());
  }
  return curves;
}

std::string axesSvg() {
  constexpr int kBottom = kPlotTop + kPlotSide;
  std::string svg;
  for (int tick = 0; tick <= 5; ++tick) {
    const int x = kPlotLeft + tick * kPlotSide / 5;
    const int y = kBottom - tick * kPlotSide / 5;
    svg += std::format(R"(<path d="M{0} {1}v{2}M{3} {4}h{2}" stroke="#ddd"/>)"
                       "\n",
                       x, kPlotTop, kPlotSide, kPlotLeft, y);
    svg += std::format(
        R"(<g text-anchor="middle"><text x="{0}" y="{1}">{4:.1f}</text><text x="{2}" y="{3}">{4:.1f}</text></g>)"
        "\n",
        x, kBottom + 16, kPlotLeft - 14, y + 4, tick / 5.);
  }
  return svg +
         std::format(R"svg(<g text-anchor="middle"><text x="{}" y="{}">recall</text>)svg"
                     R"svg(<text transform="translate(18 {}) rotate(-90)">precision</text></g>)svg"
                     "\n",
                     kPlotLeft + kPlotSide / 2, kBottom + 34, kPlotTop + kPlotSide / 2);
}

std::string curveSvg(const std::string& name, const RankingMeasures& measures, std::size_t number) {
  std::string path;
  for (std::size_t i = 0; i < RankingMeasures::kRecalls; ++i) {
    path += std::format("{}{:.1f} {:.1f}", i == 0 ? 'M' : 'L',
                        kPlotLeft + kPlotSide * (i + 1.) / RankingMeasures::kRecalls,
                        kPlotTop + kPlotSide * (1 - measures.precision[i]));
  }
  const std::size_t y = kPlotTop + 6 + kLegendRow * number;
  return std::format(
      R"(<path d="{}M{} {}h24" fill="none" stroke="{}" stroke-width="2" stroke-dasharray="{}"/>)"
      R"(<text x="{}" y="{}">{:.3f} {}</text>)"
      "\n",
      path, kLegendLeft, y, kCurveColours[number % kCurveColours.size()],
      kCurveDashes[number / kCurveColours.size() % kCurveDashes.size()], kLegendLeft + 30, y + 4,
      measures.average_precision, svgText(name));
}

}  // namespace

std::string curvesSvg(const std::vector<RetrievalFigures>& variants, const std::string& title) {
  const Curves curves = curvesToPlot(variants);
  std::size_t width = kPlotLeft + (kLetterWidth + 1) * title.size();
  std::string body = axesSvg();
  for (std::size_t i = 0; i < curves.size(); ++i) {
    body += curveSvg(curves[i].first, curves[i].second, i);
    width = std::max(width, kLegendLeft + 80 + kLetterWidth * curves[i].first.size());
  }
  const std::size_t height =
      kPlotTop + std::max<std::size_t>(kPlotSide + 46, kLegendRow * (curves.size() + 1));
  return std::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="sans-serif" font-size="12">)"
      "\n"
      R"(<rect width="100%" height="100%" fill="#fff"/><text x="{}" y="22" font-size="14">{}</text>)"
      "\n{}</svg>\n",
      width, height, kPlotLeft, svgText(title), body);
}

}  // namespace shapeseek
