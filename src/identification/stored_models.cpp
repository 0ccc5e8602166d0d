#include "identification/stored_models.h"

#include <shapeseek/common/error.h>

#include <algorithm>

#include "registration/exact_alignment.h"

namespace shapeseek {

std::vector<bool> StoredModels::admittedBy(const ModelFilter& filter) const {
  std::vector<bool> admitted;
  for (const ModelInfo& model : collection_->models())
    admitted.push_back(!filter || filter(model));
  return admitted;
}

std::shared_ptr<const multiscale::Sketch> StoredModels::sketch(std::size_t model) const {
  return sketches_.get(model, [&] { return multiscale::Sketch(*collection_, model); });
}

std::shared_ptr<const DenseModel> StoredModels::dense(std::size_t model) const {
  return dense_models_.get(model, [&] { return DenseModel(collection_->geometry(model)); });
}

std::shared_ptr<const PoseSweep> StoredModels::sweep(std::size_t model) const {
  return sweeps_.get(model, [&] { return PoseSweep(sketch(model)->surface().surfels()); });
}

std::shared_ptr<const SignedSurface> StoredModels::solid(std::size_t model) const {
  return solids_.get(model, [&] { return solidOf(*dense(model)); });
}

std::shared_ptr<const Paint> StoredModels::paint(std::size_t model) const {
  return paints_.get(model, [&] { return collection_->paint(model).thickened(); });
}

std::vector<Symmetry> StoredModels::symmetries(std::size_t model) const {
  if (nearSymmetries(model).empty())
    return {};
  return *symmetries_.get(
      model, [&] { return findSymmetries(*dense(model), sketch(model)->surface().surfels()); });
}

std::vector<Symmetry> StoredModels::nearSymmetries(std::size_t model) const {
  constexpr float kDetail = 0.05F;  // A larger detail has features that find their own pose.
  return *near_symmetries_.get(model, [&] {
    return findSymmetries(*dense(model), sketch(model)->surface().surfels(), kDetail);
  });
}

std::shared_ptr<const std::vector<DetailTurn>> StoredModels::detailTurns(std::size_t model) const {
  return detail_turns_.get(model,
                           [&] { return findDetailTurns(*dense(model), nearSymmetries(model)); });
}

std::shared_ptr<const std::vector<Alignment>> StoredModels::looseTurns(std::size_t model) const {
  constexpr float kDetail = 0.1F;
  constexpr float kLeeway = 0.05F;  // A scanned carton is that uneven.
  return loose_turns_.get(model, [&] {
    const std::vector<Alignment> near = allTurns(nearSymmetries(model));
    const std::vector<Alignment> loose = allTurns(
        findSymmetries(*dense(model), sketch(model)->surface().surfels(), kDetail, kLeeway));
    std::vector<Alignment> turns(1);
    turns.append_range(loose.size() > near.size() ? loose : near);
    return turns;
  });
}

Hypothesis StoredModels::hypothesisOf(const PoseGuess& guess, const Shape& scan) const {
  const std::vector<ModelInfo>& all = collection_->models();
  const auto named = std::ranges::find(all, guess.model, &ModelInfo::name);
  if (named == all.end())
    throw UsageError("the pose is given for '" + guess.model + "', which is not a stored model");
  if (!guess.scan_from_model.matrix().allFinite())
    throw UsageError("the given pose is not finite");
  const std::size_t model = named - all.begin();
  const double scan_unit = scan.unit.value_or(1);
  const Eigen::Vector3d centre =
      guess.scan_from_model * (dense(model)->shape().origin * named->unit.value_or(1) / scan_unit);
  const Alignment scan_from_model{
      Eigen::Quaterniond(guess.scan_from_model.linear()).normalized().matrix().cast<float>(),
      ((centre - scan.origin) * scan_unit).cast<float>()};
  const std::shared_ptr<const multiscale::Sketch> owner = sketch(model);
  return {model, {owner, &owner->surface()}, scan_from_model.inverse()};
}

Recognition StoredModels::recognitionOf(const Assessment& verified, const Shape& scan,
                                        bool with_symmetries) const {
  const Hypothesis& hypothesis = verified.hypothesis;
  const std::shared_ptr<const DenseModel> model = dense(hypothesis.model);
  const Shape& stored = model->shape();
  const Alignment back = hypothesis.model_from_scan.inverse();
  const double scan_unit = scan.unit.value_or(1);

  Recognition result;
  result.model = info(hypothesis.model).name;
  result.metadata = info(hypothesis.model).metadata;
  result.score = verified.fit;
  result.probability = verified.probability;
  result.scale = back.scale * stored.unit.value_or(1) / scan_unit;
  Pose& pose =
      result.scan_from_model.emplace(Eigen::Quaterniond(back.rotation.cast<double>()).normalized());
  pose.translation() = scan.origin + back.translation.cast<double>() / scan_unit -
                       result.scale * (pose.linear() * stored.origin);
  Evidence& evidence = result.evidence = verified.evidence;
  for (double* length : {&evidence.residual, &evidence.noise, &evidence.rough, &evidence.smooth})
    *length /= scan_unit;
  if (with_symmetries && !verified.is_held_by_print) {
    result.symmetries = symmetries(hypothesis.model);
    for (Symmetry& symmetry : result.symmetries)
      symmetry.point = stored.origin + symmetry.point / stored.unit.value_or(1);
  }
  return result;
}

}  // namespace shapeseek
