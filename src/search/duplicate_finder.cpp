#include <shapeseek/common/error.h>
#include <shapeseek/common/progress_counter.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/search/duplicate_finder.h>

#include <Eigen/Eigenvalues>
#include <boost/pending/disjoint_sets.hpp>

#include <set>
#include <utility>

namespace shapeseek {
namespace {

// Dimensions are measured on this many points, and then repeat to within the share below.
constexpr std::size_t kMeasuringPoints = 3000;
constexpr float kDimensionSpread = 0.06F;
// Each model is tested against this many others, and so is each group whenever it has grown.
constexpr std::size_t kSuspectsPerModel = 6;
// The solids of a batch are in memory together. Its limits are fixed, so that any thread count
// tests the same pairs.
constexpr std::size_t kPairsPerBatch = 48;
constexpr std::size_t kTrianglesPerBatch = 4'000'000;

using Parts = boost::disjoint_sets_with_storage<>;

// The deviations of the outer surface along its principal axes, shortest first.
Eigen::Array3f dimensionsOf(const Shape& shape) {
  const Surface surface = makeSurface(shape, {kMeasuringPoints});
  Eigen::Matrix3d scatter = Eigen::Matrix3d::Zero();
  for (const Eigen::Vector3f& point : surface.points) {
    const Eigen::Vector3d arm = (point - surface.centre).cast<double>();
    scatter += arm * arm.transpose() / surface.points.size();
  }
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
  solver.computeDirect(scatter, Eigen::EigenvaluesOnly);
  return solver.eigenvalues().array().max(0).sqrt().cast<float>();
}

struct Suspects {
  std::size_t one;
  std::size_t other;
  float scale;  // Takes the working coordinates of one to the other's.
};

// Chooses the pairs that are worth a test.
class Lineup {
 public:
  Lineup(const Searcher& searcher, const Ranking& models, const DuplicateOptions& options)
      : searcher_(searcher),
        infos_(searcher.models().models()),
        spread_(kDimensionSpread + 5 * options.congruence.tolerance),
        dimensions_(infos_.size()) {
    ProgressCounter counter(options.progress, "measuring", models.size());
    parallelFor(models.size(), [&](std::size_t i) {
      dimensions_[models[i]] = dimensionsOf(searcher.models().geometry(models[i]));
      counter.advance();
    });
  }

  // Pairs of one of `models` and one of `others` that no call has given before. Those that share a
  // model are mostly near each other in the list.
  std::vector<Suspects> newPairs(Ranking models, const Ranking& others) {
    std::vector<std::vector<Suspects>> of_model(infos_.size());
    parallelFor(models.size(),
                [&](std::size_t i) { of_model[models[i]] = suspectsOf(models[i], others); });
    std::vector<Suspects> pairs;
    while (!models.empty()) {
      const std::vector<Suspects> own = std::exchange(of_model[models.back()], {});
      models.pop_back();
      for (const Suspects& pair : own) {
        if (listed_.insert(std::minmax(pair.one, pair.other)).second)
          pairs.push_back(pair);
        models.push_back(pair.other);
      }
    }
    return pairs;
  }

 private:
  std::optional<float> scaleThatFits(std::size_t one, std::size_t other) const {
    const std::optional<double>& from = infos_[one].unit;
    const std::optional<double>& to = infos_[other].unit;
    const double in_same_unit = from && to ? 1 : to.value_or(1) / from.value_or(1);
    // A sheet's thickness is measured no better than a share of its length.
    const Eigen::Array3f allowed = spread_ * (dimensions_[other] + 0.05F * dimensions_[other][2]);
    for (const float scale : {1.F, static_cast<float>(in_same_unit)}) {
      if (((scale * dimensions_[one] - dimensions_[other]).abs() <= allowed).all())
        return scale;
    }
    return std::nullopt;
  }

  std::vector<Suspects> suspectsOf(std::size_t model, const Ranking& others) const {
    std::vector<Suspects> fitting;
    for (const std::size_t other : others) {
      if (const std::optional<float> scale = scaleThatFits(model, other); scale && other != model)
        fitting.push_back({model, other, *scale});
    }
    if (fitting.size() <= kSuspectsPerModel)
      return fitting;
    const Scores scores = searcher_.gallery().scores(searcher_.gallery().query(model));
    std::vector<float> likeness(fitting.size());
    for (std::size_t i = 0; i < fitting.size(); ++i)
      likeness[i] = scores[fitting[i].other];
    std::vector<Suspects> best;
    for (const std::size_t i : largest(likeness, kSuspectsPerModel))
      best.push_back(fitting[i]);
    return best;
  }

  const Searcher& searcher_;
  const std::vector<ModelInfo>& infos_;
  float spread_;
  std::vector<Eigen::Array3f> dimensions_;
  std::set<std::pair<std::size_t, std::size_t>> listed_;
};

using Solids = std::map<std::size_t, std::optional<Solid>>;

// The solids of the pairs' models, taken from the last batch where it had them.
Solids solidsOf(const std::vector<Suspects>& pairs, const Collection& models, Solids last) {
  Solids solids;
  std::vector<Solids::iterator> missing;
  for (const Suspects& pair : pairs) {
    for (const std::size_t model : {pair.one, pair.other}) {
      solids.insert(last.extract(model));
      if (const auto [entry, is_new] = solids.try_emplace(model); is_new)
        missing.push_back(entry);
    }
  }
  last.clear();
  parallelFor(missing.size(), [&](std::size_t i) {
    missing[i]->second.emplace(models.geometry(missing[i]->first));
  });
  return solids;
}

// Joins the pairs that are the same part, and returns a model of each.
Ranking joinCongruent(const std::vector<Suspects>& pairs, const Collection& models,
                      const DuplicateOptions& options, Parts& parts) {
  ProgressCounter counter(options.progress, "comparing", pairs.size());
  Ranking joined;
  Solids solids;
  for (std::size_t next = 0; next < pairs.size();) {
    const std::size_t first = next;
    std::vector<Suspects> batch;
    for (std::size_t triangles = 0;
         next < pairs.size() && batch.size() < kPairsPerBatch && triangles < kTrianglesPerBatch;
         ++next) {
      const Suspects& pair = pairs[next];
      if (parts.find_set(pair.one) == parts.find_set(pair.other))
        continue;
      batch.push_back(pair);
      triangles += models.models()[pair.one].triangles + models.models()[pair.other].triangles;
    }
    solids = solidsOf(batch, models, std::move(solids));
    std::vector<std::optional<Alignment>> poses(batch.size());
    parallelFor(batch.size(), [&](std::size_t i) {
      poses[i] = findCongruence(*solids.at(batch[i].one), *solids.at(batch[i].other),
                                options.congruence, batch[i].scale);
    });
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (poses[i]) {
        parts.union_set(batch[i].one, batch[i].other);
        joined.push_back(batch[i].one);
      }
    }
    counter.advance(next - first);
  }
  return joined;
}

// The model that stands for each part among `models`.
Ranking representatives(const Ranking& models, Parts& parts) {
  std::set<std::size_t> found;
  for (const std::size_t model : models)
    found.insert(parts.find_set(model));
  return {found.begin(), found.end()};
}

std::vector<DuplicateGroup> groupsOf(const std::vector<ModelInfo>& infos, Parts& parts) {
  std::map<std::size_t, DuplicateGroup> by_part;
  for (std::size_t model = 0; model < infos.size(); ++model)
    by_part[parts.find_set(model)].push_back(infos[model]);
  std::vector<DuplicateGroup> groups;
  for (auto& [part, group] : by_part) {
    std::sort(group.begin(), group.end(),
              [](const ModelInfo& a, const ModelInfo& b) { return a.name < b.name; });
    if (group.size() > 1)
      groups.push_back(std::move(group));
  }
  std::sort(groups.begin(), groups.end(),
            [](const DuplicateGroup& a, const DuplicateGroup& b) { return a[0].name < b[0].name; });
  return groups;
}

}  // namespace

std::vector<DuplicateGroup> DuplicateFinder::find(const DuplicateOptions& options) const {
  if (!(options.congruence.tolerance > 0 && options.congruence.tolerance <= 0.1F))
    throw UsageError("the tolerance is a share of a part's size, above 0 and at most 0.1");
  const Collection& models = searcher_->models();
  Ranking admitted;
  for (std::size_t model = 0; model < models.models().size(); ++model) {
    if (!options.filter || options.filter(models.models()[model]))
      admitted.push_back(model);
  }
  Lineup lineup(*searcher_, admitted, options);
  Parts parts(models.models().size());
  // Copies crowd each other's suspects, so a group that has grown looks again as one model.
  for (Ranking unsettled = admitted; !unsettled.empty();) {
    const std::vector<Suspects> pairs =
        lineup.newPairs(unsettled, representatives(admitted, parts));
    unsettled = representatives(joinCongruent(pairs, models, options, parts), parts);
  }
  return groupsOf(models.models(), parts);
}

}  // namespace shapeseek
