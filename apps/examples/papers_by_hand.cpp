// Knopp et al.'s cascade put together from its classes, on PCL's clouds and without a database.

#include <shapeseek/encoding/bag_of_words.h>
#include <shapeseek/expansion/average_expansion.h>
#include <shapeseek/features/feature_estimation.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/shortlist/histogram_index.h>
#include <shapeseek/synthetic/parts.h>
#include <shapeseek/verification/layout_verifier.h>

#include <iostream>

using namespace shapeseek;  // NOLINT(google-build-using-namespace)

// In your program the cloud comes from a file or a sensor.
pcl::PointCloud<pcl::PointXYZ>::Ptr cloudOf(const Part& part) {
  Random random(0);
  Shape sample;
  sample.points = sampleMesh(part.mesh, 8000, random).points;
  return toPointCloud<pcl::PointXYZ>(sample).makeShared();
}

Features describe(const Part& part) {
  Surf3dEstimation<pcl::PointXYZ> surf;
  surf.setInputCloud(cloudOf(part));
  return surf.compute();
}

int main() {
  // Describe the models, and learn a vocabulary of a tenth of their features.
  std::vector<Part> parts;
  std::vector<Features> features;
  Matrix descriptors;
  for (std::size_t number = 0; number < 30; ++number) {
    parts.push_back(makePart(number));
    descriptors.append(features.emplace_back(describe(parts.back())).descriptors);
  }
  const BagOfWords words(Vocabulary::learn(descriptors, {descriptors.rows() / 10}));

  // Encode them, and index them by tf-idf and cosine.
  std::vector<Signature> signatures(features.size());
  for (std::size_t i = 0; i < features.size(); ++i)
    signatures[i] = words.encode(features[i]);
  const HistogramIndexing indexing({Distance::kCosine, Distance::kCosine, true});
  const Gallery gallery = makeGallery(signatures, indexing, features);

  // Shortlist, verify by WN, and expand by AEneg.
  Query query;
  query.features = describe(makePart("flange", 7));
  query.signatures = {words.encode(query.features)};
  const Scores first = gallery.scores(query);
  const Verdict verdict = LayoutVerifier({Layout::kWn}).verify(query, first, gallery);
  const Scores expanded = AverageExpansion({true}).expand(query, first, verdict, gallery);

  const Ranking best = bestModels(expanded, 3);
  for (const std::size_t model : best)
    std::cout << parts[model].name << ' ' << expanded[model] << '\n';
  return parts[best[0]].family.name == "flange" ? 0 : 1;
}
