#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/scan.h>
#include <shapeseek/geometry/virtual_scanner.h>

#include "identification/multiscale.h"

namespace shapeseek::multiscale {
namespace {

// Descriptors of the same places, row by row.
struct Pairs {
  Matrix in_model;
  Matrix in_scan;
};

// A view as a depth camera gives it, of any quality, in the model's coordinates.
Shape simulateView(const Shape& model, Random& random) {
  ScanOptions options;
  options.seed = random.bits();
  options.pixels = static_cast<int>(random.uniform(100, 180));
  options.faults.noise = boundingSphere(model.points).radius * random.uniform(0.003F, 0.012F);
  options.faults.correlation = random.uniform(1, 5);
  options.faults.grazing_angle = random.uniform(0.1F, 0.35F);
  options.faults.hidden_share = std::max(0.F, random.uniform(-0.3F, 0.5F));
  if (random.uniform() < 0.5F)
    options.sensor_kind = static_cast<SensorKind>(random.below(kSensorKindNames.size()));
  const VirtualScan scan = scanShape(model, options);
  return transformed(scan.cloud, scan.scan_from_model.inverse());
}

// What several views give of one region: every side of it, and no sensor.
Shape simulatePiece(const Surfels& surface, Random& random) {
  const float radius = boundingSphere(surface.points).radius;
  const Eigen::Vector3f centre = surface.points[random.below(surface.size())];
  const float reach = radius * random.uniform(0.6F, 1.5F);
  const float noise = radius * random.uniform(0.002F, 0.006F);
  Shape piece;
  for (const Eigen::Vector3f& point : surface.points) {
    if ((point - centre).norm() < reach)
      piece.points.emplace_back(point +
                                noise * std::sqrt(3.F) * random.normal() * random.direction());
  }
  return piece;
}

// Pairs each of a few keypoints of the scan with the model's nearest keypoint on the same side.
void addPairs(const Scan& scan, float radius, const ShellFeatures& model, Pairs& pairs) {
  constexpr std::size_t kPairsPerLevel = 48;
  const ShellFeatures seen = describeShells(scan.surfels, radius, kPairsPerLevel);
  const Eigen::Vector3f origin = scan.shape->origin.cast<float>();
  std::vector<std::size_t> in_model;
  std::vector<std::size_t> in_scan;
  for (std::size_t i = 0; i < seen.positions.size(); ++i) {
    float least = 0.1F;  // Squared radii, plus the axes' squared difference.
    std::optional<std::size_t> nearest;
    for (std::size_t j = 0; j < model.positions.size(); ++j) {
      const float apart =
          (seen.positions[i] + origin - model.positions[j]).squaredNorm() / (radius * radius) +
          0.2F * (seen.axes[i] - model.axes[j]).squaredNorm();
      if (apart < least) {
        least = apart;
        nearest = j;
      }
    }
    if (nearest) {
      in_model.push_back(*nearest);
      in_scan.push_back(i);
    }
  }
  pairs.in_model.append(model.descriptors.select(in_model));
  pairs.in_scan.append(seen.descriptors.select(in_scan));
}

struct Lesson {
  Pairs pairs;
  Matrix descriptors;  // A sample of the model's own.
};

Lesson studyModel(const Shape& shape, std::size_t scan_count, Random random) {
  const Surfels model = sampleModel(shape);
  Shape centred = inWorkingCoordinates(shape);  // In working coordinates, like the features.
  centred.origin.setZero();
  centred.unit.reset();
  std::vector<Scan> scans;
  for (std::size_t i = 0; i < scan_count; ++i) {
    try {
      scans.push_back(makeScan(random.uniform() < 0.25F ? simulatePiece(model, random)
                                                        : simulateView(centred, random)));
    } catch (const InputError&) {
      continue;  // Seen edge-on, a thin part shows nothing.
    }
  }

  Lesson lesson;
  for (const Support& support : supportsOfModel(model)) {
    const float radius = radiusOf(static_cast<float>(support.level));
    const ShellFeatures features = describeShells(model, radius, support.keypoints);
    for (const Scan& scan : scans)
      addPairs(scan, radius, features, lesson.pairs);
    lesson.descriptors.append(
        features.descriptors.select(random.subset(support.keypoints, support.keypoints / 4 + 1)));
  }
  return lesson;
}

}  // namespace

Codebook Codebook::learn(const TrainingSet& models) {
  // More models and scans than these no longer improve the metric.
  constexpr std::size_t kMostModels = 128;
  constexpr std::size_t kFewestScans = 24;
  constexpr std::size_t kWordsPerModel = 4;
  constexpr std::size_t kMostWords = 1024;

  std::vector<Lesson> lessons(std::min(models.size, kMostModels));
  const std::size_t scans = std::max<std::size_t>(2, kFewestScans / lessons.size());
  parallelFor(lessons.size(), [&](std::size_t i) {
    lessons[i] = studyModel(models.geometry(i), scans, Random(0, i));
  });
  Pairs pairs{Matrix(0, kShellDescriptorSize), Matrix(0, kShellDescriptorSize)};
  for (Lesson& lesson : lessons) {
    const Pairs own = std::move(lesson.pairs);
    if (own.in_model.rows() > 0) {
      pairs.in_model.append(own.in_model);
      pairs.in_scan.append(own.in_scan);
    }
  }

  Codebook codebook{PairMetric::learn(pairs.in_model, pairs.in_scan), {}};
  Matrix projected;
  for (const Lesson& lesson : lessons)
    projected.append(codebook.metric.project(lesson.descriptors));
  VocabularyOptions options;
  options.words = std::min(kWordsPerModel * models.size, kMostWords);
  codebook.vocabulary = Vocabulary::learn(projected, options);
  return codebook;
}

Codebook Codebook::read(std::string_view record) {
  ByteReader reader(record);
  Codebook codebook{PairMetric::read(reader, kShellDescriptorSize), Vocabulary::read(reader)};
  checkRecord(codebook.vocabulary.size() > 0 && codebook.vocabulary.words().cols() == sizeof(Code));
  return codebook;
}

Bytes Codebook::write() const {
  ByteWriter writer;
  metric.write(writer);
  vocabulary.write(writer);
  return writer.take();
}

}  // namespace shapeseek::multiscale
