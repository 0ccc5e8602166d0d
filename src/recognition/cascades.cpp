#include <shapeseek/identification/identifier.h>
#include <shapeseek/recognition/cascades.h>
#include <shapeseek/search/searcher.h>

#include "recognition/settings.h"

namespace shapeseek {

Cascades::Cascades(Snapshot::ConstPtr snapshot, std::optional<Method> method)
    : snapshot_(std::move(snapshot)), method_(std::move(method)) {}

std::shared_ptr<const Identifier> Cascades::identifier() const {
  const std::lock_guard lock(identifier_mutex_);
  if (!identifier_) {
    checkServes(kIdentifyTask);
    identifier_ = std::make_shared<Identifier>(snapshot_);
  }
  return identifier_;
}

std::shared_ptr<const Searcher> Cascades::searcher() const {
  const std::lock_guard lock(searcher_mutex_);
  if (!searcher_) {
    checkServes(kSearchTask);
    if (!method_)
      throwMethodIsNeeded();
    searcher_ = std::make_shared<Searcher>(snapshot_, *method_);
  }
  return searcher_;
}

void Cascades::checkServes(const std::string& task) const {
  if (snapshot_->models().empty())
    throw UsageError("the database holds no models; index some first");
  if (snapshot_->inForce(task) == nullptr) {
    throw UsageError("the database is not indexed for " + task +
                     "; add that with `shapeseek index DB --only both`");
  }
}

}  // namespace shapeseek
