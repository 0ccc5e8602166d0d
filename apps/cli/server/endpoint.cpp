#include "server/endpoint.h"

namespace shapeseek::cli {

void Jobs::tell(const std::string& job, const Json& state) {
  const std::lock_guard lock(mutex_);
  states_[job] = state;
}

void Jobs::forget(const std::string& job) {
  const std::lock_guard lock(mutex_);
  states_.erase(job);
}

std::optional<Json> Jobs::stateOf(const std::string& job) const {
  const std::lock_guard lock(mutex_);
  return states_.contains(job) ? std::optional(states_.at(job)) : std::nullopt;
}

void declareUpload(Parser& parser, ScanArguments& scan) {
  Parser all;
  scan.declare(all);
  parser.adopt(all, {"--unit", "--sensor", "--intrinsics", "--depth-scale", "--pixel-box", "--box",
                     "--depth-range"});
}

const std::string& ModelArgument::name() const {
  if (name_.empty())
    throw UsageError("the parameter 'model' is needed");
  return name_;
}

const ModelInfo& ModelArgument::in(const Snapshot& models) const {
  if (const ModelInfo* model = models.find(name()))
    return *model;
  throw Refusal(404, "no stored model is named '" + name_ + "'");
}

}  // namespace shapeseek::cli
