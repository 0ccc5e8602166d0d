#include <shapeseek/geometry/kd_tree.h>

#include <nanoflann.hpp>

namespace shapeseek {

struct KdTree::Index {
  // NOLINTBEGIN(readability-identifier-naming): nanoflann calls these.
  std::size_t kdtree_get_point_count() const { return points.size(); }
  float kdtree_get_pt(std::size_t i, std::size_t axis) const { return points[i].data()[axis]; }
  template <typename Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }
  // NOLINTEND(readability-identifier-naming)

  using Metric = nanoflann::L2_Simple_Adaptor<float, Index, float, std::uint32_t>;
  using Tree = nanoflann::KDTreeSingleIndexAdaptor<Metric, Index, 3, std::uint32_t>;

  const Points& points;
  std::unique_ptr<Tree> tree;
};

KdTree::KdTree(const Points& points) : index_(new Index{points, nullptr}) {
  index_->tree = std::make_unique<Index::Tree>(3, *index_);
}

KdTree::~KdTree() = default;

KdTree::Neighbour KdTree::nearest(const Eigen::Vector3f& query) const {
  Neighbour found{};
  index_->tree->knnSearch(query.data(), 1, &found.index, &found.squared_distance);
  return found;
}

std::vector<KdTree::Neighbour> KdTree::nearest(const Eigen::Vector3f& query,
                                               std::size_t count) const {
  if (count == 0)
    return {};
  std::vector<std::uint32_t> indices(count);
  std::vector<float> squared_distances(count);
  std::vector<Neighbour> found(
      index_->tree->knnSearch(query.data(), count, indices.data(), squared_distances.data()));
  for (std::size_t i = 0; i < found.size(); ++i)
    found[i] = {indices[i], squared_distances[i]};
  return found;
}

}  // namespace shapeseek
