#include <shapeseek/geometry/paint.h>
#include <shapeseek/synthetic/prints.h>

#include <ranges>

#include "geometry/smooth_noise.h"

namespace shapeseek {
namespace {

constexpr float kDisplayGamma = 2.2F;

// A box or a ball, in coordinates that run from -1 to 1 across the mesh's box.
struct Panel {
  Eigen::Array3f centre, reach;
  Color color;
  bool is_round;
  float lines;  // Of text, per unit. Without any it is solid.

  bool covers(const Eigen::Array3f& place) const {
    const Eigen::Array3f offset = (place - centre) / reach;
    return (is_round ? offset.matrix().norm() : offset.abs().maxCoeff()) < 1 &&
           (lines == 0 || std::sin(lines * (place.z() + place.y())) > 0);
  }
};

Eigen::Array3f drawTriple(Random& random, float low, float high) {
  return Eigen::Array3f{random.uniform(low, high), random.uniform(low, high),
                        random.uniform(low, high)};
}

// Most inks are pale, dark or dull.
Color drawInk(Random& random) {
  const Eigen::Array3f hue = drawTriple(random, 15, 250);
  const float grey = random.uniform(20, 245);
  return roundColor(grey + std::min(random.uniform(0, 1.6F), 1.F) * (hue - grey));
}

Eigen::Array3f lightOn(const Eigen::Vector3f& normal, const Eigen::Vector3f& point,
                       const Eigen::Array3f& albedo, const Lighting& lighting) {
  constexpr float kShininess = 20;
  Eigen::Array3f light = lighting.ambient * albedo;
  for (const auto& [direction, power] : lighting.lamps) {
    const float mirrored = normal.dot((direction - point.normalized()).normalized());
    light += power * (std::max(normal.dot(direction), 0.F) * albedo +
                      lighting.gloss * std::pow(std::max(mirrored, 0.F), kShininess));
  }
  return light;
}

// Across a few pixels, so that a sensor's noise shows little.
Eigen::Vector3f normalAt(const Shape& cloud, int i) {
  const auto across = [&](int step) -> Eigen::Vector3f {
    const auto last = static_cast<int>(cloud.points.size()) - 1;
    return cloud.points[std::min(i + step, last)] - cloud.points[std::max(i - step, 0)];
  };
  const Eigen::Vector3f normal = across(3 * static_cast<int>(cloud.width)).cross(across(3));
  return normal.allFinite() ? normal.normalized() : -Eigen::Vector3f::UnitZ();
}

}  // namespace

Shape printed(Shape mesh, std::uint64_t design, std::uint64_t flavour) {
  constexpr float kChangedShare = 0.4F;  // Of the panels, in another flavour.
  Random random(design);
  Random of_flavour(design, 1 + flavour);
  const Color ground = drawInk(random);
  std::vector<Panel> panels(24 + random.below(40));
  for (Panel& panel : panels) {
    Eigen::Array3f centre = drawTriple(random, -1, 1);
    centre[static_cast<int>(random.below(3))] = random.uniform() < 0.5F ? -0.9F : 0.9F;
    const float size = random.logUniform(0.2F, 0.7F);
    panel = {centre, size * drawTriple(random, 0.5F, 1.4F), drawInk(random),
             random.uniform() < 0.4F, random.uniform() < 0.3F ? random.uniform(20, 80) : 0};
    if (random.uniform() < kChangedShare)
      panel.color = drawInk(of_flavour);
  }
  mesh.texels = spreadTexels(mesh);
  for (Texel& texel : mesh.texels)
    texel.color = ground;
  const Eigen::AlignedBox3d box = boundingBox(mesh);
  const Shape places = coloredPoints(mesh, mesh.texels.size());
  for (const auto& [texel, point] : std::views::zip(mesh.texels, places.points)) {
    const Eigen::Array3f place =
        (2 * (mesh.origin + point.cast<double>() - box.center()).array() / box.sizes().array())
            .cast<float>();
    const auto top =
        std::ranges::find_if(panels, [&](const Panel& one) { return one.covers(place); });
    texel.color = top != panels.end() ? top->color : ground;
  }
  return mesh;
}

Lighting Lighting::drawn(Random& random) {
  const float warmth = 0.3F * random.normal();
  const Eigen::Array3f white = random.logUniform(0.25F, 1.6F) *
                               Eigen::Array3f{warmth, 0.1F * random.normal(), -warmth}.exp();
  const float direct = random.uniform(0.2F, 0.85F);
  const Eigen::Vector3f direction =
      (random.direction() - Eigen::Vector3f(0, 0.5F, 0.8F)).normalized();
  const auto pixels = [&] { return static_cast<int>(std::lround(1.8F * random.normal())); };
  return {{{direction, 1.3F * direct * white}}, (1 - direct) * white,
          random.logUniform(0.01F, 0.5F),       random.uniform(0, 0.6F),
          random.uniform(0.55F, 1.25F),         random.logUniform(1, 8),
          Eigen::Array2i{pixels(), pixels()}};
}

void illuminate(Scene& scene, const std::vector<Shape>& models, const Lighting& lighting,
                std::uint64_t seed) {
  Shape& cloud = scene.cloud;
  const auto width = static_cast<int>(cloud.width);
  const auto count = static_cast<int>(cloud.points.size());
  Random random(seed);
  const Camera frame{width, count / width};
  const SmoothNoise shadows(frame, random.logUniform(20, 120), random);
  const SmoothNoise mottles(frame, random.logUniform(6, 60), random);
  const std::array grounds{valuesOf(drawInk(random)), valuesOf(drawInk(random))};
  std::vector<Paint> paints;
  paints.reserve(models.size());
  for (const Shape& model : models)
    paints.push_back(Paint::of(model).thickened());

  cloud.colors.assign(count, {});
  for (int i = 0; i < count; ++i) {
    const int seen =
        std::clamp(i + lighting.offset.y() * width + lighting.offset.x(), 0, count - 1);
    const Eigen::Vector3f& point = cloud.points[seen];
    const auto [v, u] = std::div(seen, width);
    Eigen::Array3f albedo = grounds[mottles.at(u, v) > 0.5F ? 1 : 0];
    if (const std::size_t label = scene.labels[seen]; label > 0 && point.allFinite()) {
      const Color own = paints[label - 1].at(scene.objects[label - 1].scene_from_model.inverse() *
                                             point.cast<double>());
      albedo = own != Paint::kNone ? valuesOf(own) : Eigen::Array3f::Constant(150);
    }
    Eigen::Array3f light =
        lightOn(normalAt(cloud, seen), point.allFinite() ? point : Eigen::Vector3f::UnitZ(),
                (albedo / 255).pow(kDisplayGamma), lighting);
    light *= 1 - lighting.dappling * std::clamp(shadows.at(u, v), 0.F, 1.F);
    const Eigen::Array3f value = 255 * light.pow(1 / kDisplayGamma);
    cloud.colors[i] = roundColor(value.mean() + lighting.saturation * (value - value.mean()) +
                                 lighting.noise * drawTriple(random, -1.7F, 1.7F));
  }
}

}  // namespace shapeseek
