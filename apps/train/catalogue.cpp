#include "catalogue.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/surface.h>
#include <shapeseek/synthetic/parts.h>

#include <algorithm>
#include <format>
#include <numbers>
#include <ranges>
#include <set>

#include "geometry/decimation.h"
#include "objects.h"
#include "synthetic/solids.h"

namespace shapeseek::train {
namespace {

void scaleAxes(Shape& shape, const Eigen::Vector3f& factors) {
  for (Eigen::Vector3f& point : shape.points)
    point = point.cwiseProduct(factors);
}

// Another of its kind, as one animal, bottle or chair is to the next: a few smooth waves apart.
void warp(Shape& mesh, float size, Random& random) {
  const float depth = size * random.logUniform(0.012F, 0.05F);
  for (int wave = 0; wave < 4; ++wave) {
    const Eigen::Vector3f along = random.uniform(3, 10) / size * random.direction();
    const Eigen::Vector3f shift = depth * random.direction();
    const float phase = random.uniform(0, 2 * std::numbers::pi_v<float>);
    for (Eigen::Vector3f& point : mesh.points)
      point += std::sin(along.dot(point) + phase) * shift;
  }
}

// The next size in a catalogue, another length, the other hand, one more boss, or for a grown shape
// another individual. `like` is the
// original, so that its every finish changes alike.
Shape siblingOf(Shape mesh, const Shape& like, bool is_grown, Random random) {
  const float sign = random.uniform() < 0.5F ? -1 : 1;
  const float factor = std::exp(sign * random.logUniform(0.04F, 0.3F));
  const int axis = random.uniform() < 0.5F ? 2 : static_cast<int>(random.below(2));
  const Eigen::AlignedBox3f box = boundingBox(like).cast<float>();
  const float kind = random.uniform();
  if (is_grown) {
    warp(mesh, box.sizes().maxCoeff(), random);
  } else if (kind < 0.3F) {
    scaleAxes(mesh, Eigen::Vector3f::Constant(factor));
  } else if (kind < 0.4F) {
    scaleAxes(mesh, {factor, factor, 1});
  } else if (kind < 0.55F) {
    scaleAxes(mesh, Eigen::Vector3f::Ones() + (factor * factor - 1) * Eigen::Vector3f::Unit(axis));
  } else if (kind < 0.8F) {
    const float cut = box.min()[axis] + box.sizes()[axis] * random.uniform(0.1F, 0.9F);
    const float more = box.sizes().maxCoeff() * random.logUniform(0.04F, 0.4F);
    for (Eigen::Vector3f& point : mesh.points)
      point[axis] += sign * (point[axis] - cut) > 0 ? sign * more : 0;
  } else if (kind < 0.86F) {
    mesh = mirrored(std::move(mesh));
  } else {
    const double radius = box.diagonal().norm() * random.uniform(0.03F, 0.12F);
    const Eigen::Vector3f place = like.points[random.below(like.points.size())];
    synthetic::append(
        mesh, synthetic::extrude(synthetic::circle({0, 0}, radius, 24), {}, -radius, radius),
        synthetic::along(Eigen::Vector3d::Unit(axis), place.cast<double>()));
  }
  return mesh;
}

// A model as it comes from a scanner.
Shape asCloud(const Shape& mesh, Random& random) {
  const Surface surface =
      makeSurface(mesh, {static_cast<std::size_t>(random.logUniform(1500, 15'000))});
  const float noise = surface.radius * random.logUniform(0.0005F, 0.006F);
  Shape cloud;
  cloud.origin = surface.shape->origin;
  for (const auto& [point, normal] : std::views::zip(surface.points, surface.normals))
    cloud.points.emplace_back(point + noise * random.normal() * normal);
  return cloud;
}

// The factors that make a flattish mesh a sheet, or a longish one a pin.
Eigen::Vector3f drawThinning(const Shape& mesh, Random& random) {
  const Eigen::Vector3f sides = boundingBox(mesh).sizes().cast<float>();
  int shortest = 0;
  int longest = 0;
  const float least = sides.minCoeff(&shortest);
  const float most = sides.maxCoeff(&longest);
  const float middle = sides.sum() - least - most;
  Eigen::Vector3f factors = Eigen::Vector3f::Ones();
  if (middle / least > most / middle)
    factors[shortest] = std::min(random.logUniform(0.018F, 0.1F) * most / least, 1.F);
  else
    factors[longest] = std::max(random.logUniform(4, 14) * middle / most, 1.F);
  return factors;
}

Item makeItem(std::size_t family, std::size_t member, float thin_share, std::uint64_t seed) {
  Random of_family(seed, family);
  const std::uint64_t design = of_family.bits();
  const float diameter = of_family.uniform() < 0.6F ? of_family.logUniform(0.1F, 0.3F)
                                                    : of_family.logUniform(0.04F, 0.4F);
  Random random(design, 1 + member);
  const Shape original = makeObject(design, {});
  const Random change(random.bits());
  Random of_thinning(design, 1000);
  const bool is_thinned = of_thinning.uniform() < thin_share && !isGrown(design);
  const Eigen::Vector3f thinning =
      is_thinned ? drawThinning(original, of_thinning) : Eigen::Vector3f::Ones();
  Shape thinned = original;
  scaleAxes(thinned, thinning);
  const Sphere sphere = boundingSphere(thinned.points);
  const auto make = [&](const Finish& finish) {
    Shape mesh = makeObject(design, finish);
    if (member > 0)
      mesh = siblingOf(std::move(mesh), original, isGrown(design), change);
    scaleAxes(mesh, thinning);
    for (Eigen::Vector3f& point : mesh.points)
      point = (point - sphere.centre) * (diameter / 2 / sphere.radius);
    mesh.unit.reset();
    return mesh;
  };

  Item item{
      std::format("{}/{}", family, member), family, make({}), {}, of_family.uniform() < 0.55F};
  item.is_plain = isPackage(design);
  item.is_package = item.is_plain && !is_thinned;
  const int segments = 16 + 4 * static_cast<int>(random.below(9));
  item.model = make({segments, item.is_exact || random.uniform() < 0.4F});
  if (Shape drilled = make({.is_drilled = true});
      drilled.points.size() != item.object.points.size())
    item.drilled = std::move(drilled);
  // Even an exact drawing's part is made within tolerances, and wears.
  const float error =
      std::max(item.is_exact ? random.uniform(-0.009F, 0.006F) : random.uniform(0, 0.013F), 0.F);
  const Eigen::Array3f errors{random.normal(), random.normal(), random.normal()};
  item.model_error = 1 + error * (0.5F + errors);
  scaleAxes(item.model, item.model_error);
  if (item.is_exact)
    return item;
  if (const float form = random.uniform(); form < 0.25F)
    item.model = asCloud(item.model, random);
  else if (form < 0.5F)
    item.model = decimated(cleaned(item.model), diameter * random.uniform(0.0016F, 0.008F));
  return item;
}

RecognizerOptions identifyOnly() {
  RecognizerOptions options;
  options.tasks = Tasks::kIdentify;
  return options;
}

}  // namespace

Catalogue::Catalogue(std::size_t families, float thin_share, std::uint64_t seed)
    : recognizer_(Database(), identifyOnly()) {
  // Things are mostly alone of their kind, or one of a long series.
  constexpr std::array kFamilySizes{1UZ, 1UZ, 1UZ, 1UZ, 1UZ, 1UZ, 2UZ, 4UZ, 8UZ};
  std::vector<std::pair<std::size_t, std::size_t>> members;
  for (std::size_t family = 0; family < families; ++family) {
    for (std::size_t member = 0; member < kFamilySizes[family % kFamilySizes.size()]; ++member)
      members.emplace_back(family, member);
  }
  items_.resize(members.size());
  parallelFor(items_.size(), [&](std::size_t i) {
    items_[i] = makeItem(members[i].first, members[i].second, thin_share, seed);
  });
  recognizer_.addModels(items_ | std::views::transform([](const Item& item) {
                          return NewModel{item.name, item.model};
                        }) |
                        std::ranges::to<std::vector>());
  identifier_ = recognizer_.cascades()->identifier();
}

ModelFilter Catalogue::drawDatabase(const std::vector<const Item*>& stored,
                                    const std::vector<const Item*>& unknown, float models,
                                    float sibling_chance, float plain_boost, Random random) const {
  const float share = models / static_cast<float>(items_.size());
  const bool has_siblings = random.uniform() < sibling_chance;
  std::set<std::string> names;
  for (const Item& item : items_) {
    const float chance = item.is_plain ? plain_boost * share : share;
    const auto is_kin = [&](const Item* other) { return other->family == item.family; };
    if (std::ranges::any_of(stored, is_kin) || std::ranges::any_of(unknown, is_kin)
            ? has_siblings
            : random.uniform() < chance)
      names.insert(item.name);
  }
  for (const Item* item : stored)
    names.insert(item->name);
  for (const Item* item : unknown)
    names.erase(item->name);
  return [names = std::move(names)](const ModelInfo& model) { return names.contains(model.name); };
}

}  // namespace shapeseek::train
