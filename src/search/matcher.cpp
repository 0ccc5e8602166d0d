#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/matching/surface_matching.h>
#include <shapeseek/search/matcher.h>
#include <shapeseek/verification/layout_verifier.h>

#include <set>

namespace shapeseek {
namespace {

// The most stored models that lend their features to a shape, and that two surfaces are matched by
// way of. Each of the latter costs two more matches.
constexpr std::size_t kLendingModels = 5;
constexpr std::size_t kGoBetweens = 1;

// One of the two shapes.
struct MatchedShape {
  const Shape* shape;
  Surface surface;

  Eigen::Vector3d inFile(const Eigen::Vector3f& point) const {
    return surface.shape->origin + point.cast<double>() / shape->unit.value_or(1);
  }
};

using MatchedShapes = std::array<MatchedShape, 2>;

SurfaceMatch matchByFeatures(const MatchedShapes& shapes, const Method& method,
                             const Searcher* searcher, std::set<std::size_t>& helpers) {
  std::array<Features, 2> features;
  std::array<Ranking, 2> lenders;
  parallelFor(2, [&](std::size_t i) {
    if (searcher == nullptr) {
      features[i] = method.channels.at(0).describer->describe(shapes[i].surface);
      return;
    }
    SearchOptions options;
    options.verifier = method.verifier ? method.verifier : std::make_shared<LayoutVerifier>();
    const Query query = searcher->describe(*shapes[i].shape);
    lenders[i] = searcher->rank(query, options).verdict.accepted;
    lenders[i].resize(std::min(lenders[i].size(), kLendingModels));
    std::vector<Features> lent;
    for (const std::size_t model : lenders[i])
      lent.push_back(searcher->gallery().features(model));
    features[i] = withFeaturesOf(query.features, lent);
  });
  for (const Ranking& models : lenders)
    helpers.insert(models.begin(), models.end());
  return {matchFeatures(features[0], features[1]), {}};
}

Points firstEnds(const std::vector<PointPair>& pairs) {
  Points ends;
  for (const PointPair& pair : pairs)
    ends.push_back(pair.first);
  return ends;
}

// Adds the pairs that lead from a place without one, by way of a third surface, to the second.
bool addDetours(const std::array<Surfels, 2>& ends, const Surfels& between,
                std::vector<PointPair>& pairs) {
  std::array<std::vector<PointPair>, 2> legs;
  parallelFor(2, [&](std::size_t i) { legs[i] = matchSurfaces(between, ends[i]).pairs; });
  if (legs[1].empty())
    return false;
  const Points taken = firstEnds(pairs);
  const Points stops = firstEnds(legs[1]);
  const KdTree taken_tree(taken);
  const KdTree stop_tree(stops);
  const auto is_near = [](const KdTree::Neighbour& found, const Surfels& surface) {
    return found.squared_distance < surface.area / (4 * kMatchedPlaces);
  };
  for (const PointPair& leg : legs[0]) {
    const KdTree::Neighbour stop = stop_tree.nearest(leg.first);
    if (is_near(stop, between) &&
        (taken.empty() || !is_near(taken_tree.nearest(leg.second), ends[0])))
      pairs.push_back(
          {leg.second, legs[1][stop.index].second, leg.score * legs[1][stop.index].score});
  }
  return pairs.size() > taken.size();
}

SurfaceMatch matchByGeometry(const MatchedShapes& shapes, const Searcher* searcher,
                             std::set<std::size_t>& helpers) {
  const std::array<Surfels, 2> ends{coarseToFine(shapes[0].surface),
                                    coarseToFine(shapes[1].surface)};
  SurfaceMatch match = matchSurfaces(ends[0], ends[1]);
  if (searcher == nullptr || match.second_from_first || match.pairs.size() == kMatchedPlaces)
    return match;
  Scores shared = searcher->gallery().scores(searcher->describe(*shapes[0].shape));
  const Scores other = searcher->gallery().scores(searcher->describe(*shapes[1].shape));
  for (std::size_t model = 0; model < shared.size(); ++model)
    shared[model] = std::min(shared[model], other[model]);
  for (const std::size_t model : bestModels(shared, kGoBetweens)) {
    if (addDetours(ends, coarseToFine(makeSurface(searcher->models().geometry(model))),
                   match.pairs))
      helpers.insert(model);
  }
  return match;
}

}  // namespace

Matching Matcher::match(const Shape& first, const Shape& second) const {
  MatchedShapes shapes{{{&first, {}}, {&second, {}}}};
  parallelFor(2, [&](std::size_t i) {
    try {
      shapes[i].surface = makeSurface(*shapes[i].shape,
                                      method_.keeps_features ? method_.surface : SurfaceOptions());
    } catch (const InputError& error) {
      throw InputError(std::string(i == 0 ? "of the first shape: " : "of the second shape: ") +
                       error.what());
    }
  });
  std::set<std::size_t> helpers;
  SurfaceMatch found = method_.keeps_features
                           ? matchByFeatures(shapes, method_, searcher_.get(), helpers)
                           : matchByGeometry(shapes, searcher_.get(), helpers);
  std::stable_sort(found.pairs.begin(), found.pairs.end(),
                   [](const auto& a, const auto& b) { return a.score > b.score; });

  Matching matching;
  for (const PointPair& pair : found.pairs)
    matching.correspondences.push_back(
        {shapes[0].inFile(pair.first), shapes[1].inFile(pair.second), pair.score});
  if (const std::optional<Alignment>& rigid = found.second_from_first) {
    matching.scale = rigid->scale * first.unit.value_or(1) / second.unit.value_or(1);
    Pose pose(Eigen::Quaterniond(rigid->rotation.cast<double>()).normalized());
    pose.translation() = shapes[1].inFile(rigid->translation) -
                         pose.linear() * (matching.scale * shapes[0].surface.shape->origin);
    matching.second_from_first = pose;
  }
  for (const std::size_t model : helpers)
    matching.neighbours.push_back(searcher_->models().models()[model].name);
  return matching;
}

}  // namespace shapeseek
