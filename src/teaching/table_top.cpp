#include "teaching/table_top.h"

#include <algorithm>
#include <ranges>

#include "registration/model_view.h"

namespace shapeseek {
namespace {

Pixel pixelNumbered(const RangeImage& image, std::size_t i) {
  const auto [v, u] = std::div(static_cast<int>(i), image.camera().width);
  return {u, v};
}

// In half-diagonals of the image.
float offCentre(const RangeImage& image, const Pixel& pixel) {
  const Eigen::Vector2f middle =
      Eigen::Vector2i(image.camera().width, image.camera().height).cast<float>() / 2;
  return (pixel.matrix().cast<float>() - middle).norm() / middle.norm();
}

struct Table {
  Plane plane;
  float clearance;  // What is higher is no noise.
};

// The planes that fill most of the image, the largest first. A wall or the floor may be among them.
std::vector<Table> largestPlanes(const RangeImage& image) {
  constexpr std::size_t kPlanes = 3;
  constexpr std::size_t kAttempts = 48;
  std::vector<Pixel> pixels;
  for (const std::size_t i : spreadIndices(image.depths().size(), 3000)) {
    if (image.depths()[i] != RangeImage::kEmpty)
      pixels.push_back(pixelNumbered(image, i));
  }
  std::vector<Table> tables;
  const std::size_t fewest = std::max(pixels.size() / 10, kAttempts);
  while (tables.size() < kPlanes && pixels.size() > fewest) {
    const auto points =
        pixels | std::views::transform([&](const Pixel& one) { return image.smoothPoint(one); }) |
        std::ranges::to<Points>();
    const float noise = image.noiseAt(pixels);
    const float width = image.pixelWidth(Surfels{points, {}}.centre().z());
    const float tolerance = 2.5F * noise + width;
    Points most;
    for (std::size_t i = 0; i < kAttempts; ++i) {
      const Points around = pointsOn({image.normal(pixels[i]), points[i]}, points, 2 * tolerance);
      if (Points on = pointsOn(planeThrough(around), points, tolerance); on.size() > most.size())
        most = std::move(on);
    }
    if (most.size() < fewest)
      break;
    const Plane plane = planeThrough(pointsOn(planeThrough(most), points, tolerance));
    tables.push_back({plane, tolerance});
    std::erase_if(pixels, [&](const Pixel& one) {
      return plane.absDistance(image.smoothPoint(one)) < 2 * tolerance;
    });
  }
  return tables;
}

// The pixels above the table that hang together with one, across small gaps. They are marked.
std::vector<Pixel> clumpAround(const RangeImage& image, const Pixel& start,
                               std::vector<bool>& is_open) {
  constexpr int kGap = 2;
  constexpr float kStep = 25;  // In pixels. A rim may stand so far before the floor of its hollow.
  std::vector<Pixel> clump{start};
  is_open[image.indexOf(start)] = false;
  for (std::size_t next = 0; next < clump.size(); ++next) {
    const Pixel from = clump[next];
    for (const auto [u, v] : std::views::cartesian_product(std::views::iota(-kGap, kGap + 1),
                                                           std::views::iota(-kGap, kGap + 1))) {
      const Pixel to = from + Pixel(u, v);
      if (image.contains(to) && is_open[image.indexOf(to)] &&
          std::abs(image.depth(to) - image.depth(from)) <
              kStep * image.pixelWidth(image.depth(from))) {
        is_open[image.indexOf(to)] = false;
        clump.push_back(to);
      }
    }
  }
  return clump;
}

// Whether the table is seen on most sides of a clump, and the frame does not cut it.
bool standsOn(const Table& table, const RangeImage& image, const std::vector<Pixel>& clump) {
  constexpr int kMargin = 9;
  Eigen::AlignedBox2i box;
  for (const Pixel& pixel : clump)
    box.extend(pixel.matrix());
  const Pixel low = box.min().array() - kMargin;
  const Pixel high = box.max().array() + kMargin;
  int on_table = 0;
  for (const auto [u, v] :
       std::views::cartesian_product(std::views::iota(0, 5), std::views::iota(0, 5))) {
    const Pixel pixel = low + (high - low) * Pixel(u, v) / 4;
    if ((u % 4 == 0 || v % 4 == 0) && image.depth(pixel) != RangeImage::kEmpty &&
        table.plane.absDistance(image.smoothPoint(pixel)) < 2 * table.clearance)
      ++on_table;
  }
  return on_table >= 7 && image.contains(low) && image.contains(high);
}

// The largest near the middle of the image. None if there is nothing but noise.
std::vector<Pixel> objectOn(const Table& table, const RangeImage& image) {
  constexpr float kFewestPixels = 80;
  std::vector<bool> is_open(image.depths().size());
  for (std::size_t i = 0; i < is_open.size(); ++i) {
    is_open[i] =
        image.depths()[i] != RangeImage::kEmpty &&
        table.plane.signedDistance(image.smoothPoint(pixelNumbered(image, i))) > table.clearance;
  }
  std::vector<Pixel> best;
  float most = kFewestPixels;
  for (std::size_t i = 0; i < is_open.size(); ++i) {
    if (!is_open[i])
      continue;
    std::vector<Pixel> clump = clumpAround(image, pixelNumbered(image, i), is_open);
    float weight = 0;
    for (const Pixel& pixel : clump)
      weight += std::exp(-8 * std::pow(offCentre(image, pixel), 2.F));
    if (weight > most && standsOn(table, image, clump))
      std::tie(best, most) = std::pair(std::move(clump), weight);
  }
  return best;
}

}  // namespace

ObjectOnTable findObjectOnTable(const RangeImage& image) {
  for (const Table& table : largestPlanes(image)) {
    if (std::vector<Pixel> pixels = objectOn(table, image); !pixels.empty())
      return {table.plane, std::move(pixels)};
  }
  return {{Eigen::Vector3f::UnitZ(), 0}, {}};
}

}  // namespace shapeseek
