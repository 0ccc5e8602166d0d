#include <shapeseek/common/statistics.h>
#include <shapeseek/verification/scan_examiner.h>

namespace shapeseek {

ScanExaminer::ScanExaminer(const Surface& surface, const Surfels& surfels)
    : surface_(surface), surfels_(surfels), grid_(surfels.points, 2.5F * surface.spacing) {}

Finding ScanExaminer::examine(Hypothesis hypothesis, const DenseModel& model,
                              bool free_scale) const {
  Alignment& alignment = hypothesis.model_from_scan;
  const float noise = std::max(1.4F * surface_.noise, 0.002F * surface_.spread);
  float width = std::max(3 * noise, 0.04F * surface_.spread) * alignment.scale;
  for (int step = 0; step < 8; ++step) {
    const Contacts contacts = model.touch(alignment.apply(surfels_, step < 4 ? 256 : 768));
    width = std::max(3 * noise * alignment.scale,
                     std::min(width, 5 * quantile(contacts.distances(), 0.5)));
    alignment = contacts.step(width, free_scale) * alignment;
  }
  const Contacts contacts = model.touch(alignment.apply(surfels_, surfels_.size()));
  std::vector<float> d = contacts.distances();
  for (float& x : d)
    x /= alignment.scale;
  Evidence evidence;
  evidence.noise = noise;
  evidence.residual = 1.48 * quantile(d, 0.5);
  const float tolerance =
      3 * std::max<float>(noise, std::min<float>(evidence.residual, 0.03 * surface_.spread));
  evidence.explained =
      std::count_if(d.begin(), d.end(), [&](float x) { return x < tolerance; }) / double(d.size());
  const Surfels outline = alignment.inverse().apply(hypothesis.outline->surfels(), 512);
  const std::vector<std::uint32_t> near = grid_.nearest(outline.points);
  evidence.covered = evidence.seen =
      1 - std::count(near.begin(), near.end(), PointGrid::kNone) / double(near.size());
  if (surface_.viewpoint)
    weighView(model, alignment, tolerance, evidence);
  hypothesis.score = contacts.agreement(4 * noise * alignment.scale) *
                     std::pow(evidence.covered, 0.1) * (1 - evidence.violated);
  return {std::move(hypothesis), evidence};
}

void ScanExaminer::weighView(const DenseModel& model, const Alignment& model_from_scan,
                             float tolerance, Evidence& evidence) const {
  const float spacing = surface_.spacing * model_from_scan.scale;
  const int pixels = std::clamp(static_cast<int>(2 * model.radius() / spacing), 16, 128);
  const Camera camera = Camera::lookingAt(model_from_scan * *surface_.viewpoint,
                                          Eigen::Vector3f::Zero(), model.radius(), pixels);
  const DepthImage expected = model.render(camera);
  const DepthImage measured =
      renderPoints(model_from_scan.apply(surfels_, surfels_.size()).points, 2 * spacing, camera);
  double shown = 0, covered = 0, violated = 0;
  for (int v = 1; v + 1 < pixels; ++v) {
    for (int u = 1; u + 1 < pixels; ++u) {
      const int i = v * pixels + u;
      if (expected.depth[i] == DepthImage::kEmpty)
        continue;
      ++shown;
      if (measured.depth[i] == DepthImage::kEmpty)
        continue;
      ++covered;
      const float farthest =
          std::max({expected.depth[i], expected.depth[i - 1], expected.depth[i + 1],
                    expected.depth[i - pixels], expected.depth[i + pixels]});
      violated += measured.depth[i] > farthest + tolerance * model_from_scan.scale ? 1 : 0;
    }
  }
  evidence.covered = covered / std::max(shown, 1.);
  evidence.violated = violated / std::max(covered, 1.);
}

}  // namespace shapeseek
