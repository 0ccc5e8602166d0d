#include <shapeseek/common/parallel.h>
#include <shapeseek/expansion/neighbour_graph.h>

#include <algorithm>
#include <unordered_map>

namespace shapeseek {

NeighbourGraph::NeighbourGraph(const Gallery& gallery, std::size_t neighbours,
                               std::string_view last)
    : neighbours_(neighbours), ids_(gallery.ids), links_(gallery.size()) {
  const std::vector<bool> is_known = restore(last);
  std::vector<bool> is_stale(ids_.size());
  Ranking stale;
  for (std::size_t model = 0; model < ids_.size(); ++model) {
    is_stale[model] = links_[model].empty();
    if (is_stale[model])
      stale.push_back(model);
  }
  relinked_ = stale;
  // Batches bound the memory that the scores take.
  constexpr std::size_t kBatch = 64;
  for (std::size_t first = 0; first < stale.size(); first += kBatch) {
    std::vector<Scores> scores(std::min(kBatch, stale.size() - first));
    parallelFor(scores.size(), [&](std::size_t i) {
      const std::size_t model = stale[first + i];
      scores[i] = gallery.scores(gallery.query(model));
      scores[i][model] = kExcluded;
      for (const std::size_t other : bestModels(scores[i], neighbours_))
        links_[model].push_back({static_cast<std::uint32_t>(other), scores[i][other]});
    });
    for (std::size_t i = 0; i < scores.size() && stale.size() < ids_.size(); ++i) {
      const std::size_t model = stale[first + i];
      for (std::size_t other = 0; other < ids_.size() && !is_known[model]; ++other) {
        if (!is_stale[other])
          offer(other, {static_cast<std::uint32_t>(model), scores[i][other]});
      }
    }
  }
}

Bytes NeighbourGraph::write() const {
  ByteWriter writer;
  writer.write(ids_);
  for (const std::vector<Link>& links : links_)
    writer.write(links);
  return writer.take();
}

// Takes over the lists that lost no model, and tells which models the record knew.
std::vector<bool> NeighbourGraph::restore(std::string_view last) {
  std::vector<bool> is_known(ids_.size());
  if (last.empty())
    return is_known;
  ByteReader reader(last);
  const auto old_ids = reader.readVector<std::int64_t>();
  has_changed_ = old_ids != ids_;
  std::unordered_map<std::int64_t, std::uint32_t> position_of;
  for (std::size_t model = 0; model < ids_.size(); ++model)
    position_of[ids_[model]] = model;
  for (const std::int64_t id : old_ids) {
    const auto found = position_of.find(id);
    moved_to_.push_back(found == position_of.end() ? kRemoved : found->second);
  }
  for (const std::uint32_t model : moved_to_) {
    std::vector<Link> links = reader.readVector<Link>();
    bool is_whole = true;
    for (Link& link : links) {
      checkRecord(link.model < moved_to_.size());
      link.model = moved_to_[link.model];
      is_whole = is_whole && link.model != kRemoved;
    }
    if (model == kRemoved)
      continue;
    is_known[model] = true;
    if (is_whole)
      links_[model] = std::move(links);
  }
  return is_known;
}

void NeighbourGraph::offer(std::size_t model, const Link& link) {
  const auto is_closer = [](const Link& a, const Link& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.model < b.model;
  };
  std::vector<Link>& links = links_[model];
  if (links.size() >= neighbours_ && !is_closer(link, links.back()))
    return;
  links.insert(std::lower_bound(links.begin(), links.end(), link, is_closer), link);
  links.resize(std::min(links.size(), neighbours_));
  relinked_.push_back(model);
}

}  // namespace shapeseek
