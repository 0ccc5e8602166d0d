#include <shapeseek/common/error.h>
#include <shapeseek/encoding/topic_model.h>
#include <shapeseek/expansion/average_expansion.h>
#include <shapeseek/expansion/svm_expansion.h>
#include <shapeseek/features/pair_histogram.h>
#include <shapeseek/features/shell_descriptor.h>
#include <shapeseek/features/spin_image.h>
#include <shapeseek/features/surf_3d.h>
#include <shapeseek/search/learned_metric_encoding.h>
#include <shapeseek/search/paper_methods.h>
#include <shapeseek/shortlist/histogram_index.h>
#include <shapeseek/verification/layout_verifier.h>
#include <shapeseek/verification/reciprocal_verifier.h>
#include <format>

#include <mutex>

#include "search/method_settings.h"

namespace shapeseek {
namespace {

// What a paper chose, where no setting says otherwise.
struct Paper {
  std::string_view name;
  std::string_view features;
  std::size_t keypoints;
  BagOfWordsOptions words;
  HistogramOptions histograms;
  std::string_view verifier;
  std::string_view expansion;
};

constexpr std::array<Paper, 2> kPapers{{
    {"li-godil",
     "spin",
     500,
     {1500, 0, 3},
     {Distance::kL1, Distance::kKullbackLeibler, false},
     "none",
     "none"},
    {"knopp",
     "surf",
     300,
     {30000, 0.1F, 1},
     {Distance::kCosine, Distance::kCosine, true},
     "wn",
     "aeneg"},
}};

struct DescriberRegistry {
  std::mutex mutex;
  std::map<std::string, std::function<Describer::ConstPtr(std::size_t)>> makers;
};

DescriberRegistry& describerRegistry() {
  static DescriberRegistry registry;
  return registry;
}

Describer::ConstPtr paperDescriber(const Paper& paper, MethodSettings& settings) {
  const std::string features = settings.takeWord("features", paper.features);
  const std::size_t keypoints = settings.takeCount("keypoints", paper.keypoints, 4000);
  if (features == "spin") {
    SpinImageOptions spin;
    spin.basis_points = keypoints;
    if (settings.has("support-length"))
      spin.support_length = settings.takePositive("support-length", 0);
    else
      spin.support = settings.takePositive("support", spin.support);
    spin.width = spin.height = static_cast<int>(settings.takeCount("bins", spin.width, 64));
    spin.square_root = true;
    return std::make_shared<SpinImageDescriber>(spin);
  }
  if (features == "surf") {
    Surf3dOptions surf;
    surf.keypoints = keypoints;
    surf.resolution = static_cast<int>(settings.takeCount("resolution", surf.resolution, 256));
    return std::make_shared<Surf3dDescriber>(surf);
  }
  if (features == "pairs")
    return std::make_shared<PairHistogramDescriber>(PairHistogramOptions{keypoints});
  if (features == "shells")
    return std::make_shared<ShellDescriber>(0.5F, keypoints);
  DescriberRegistry& registry = describerRegistry();
  const std::lock_guard lock(registry.mutex);
  if (const auto maker = registry.makers.find(features); maker != registry.makers.end())
    return maker->second(keypoints);
  std::string known = "spin, surf, pairs, shells";
  for (const auto& maker : registry.makers)
    known += ", " + maker.first;
  throw UsageError(std::format("this program has no features '{}'; it has {}", features, known));
}

Encoding::ConstPtr paperEncoding(const Paper& paper, const std::string& signature,
                                 MethodSettings& settings) {
  BagOfWordsOptions words = paper.words;
  if (settings.has("words"))
    words = {settings.takeCount("words", 0, 1000000), 0, words.spheres};
  if (signature == "lda") {
    TopicOptions topics;
    topics.topics = settings.takeCount("topics", topics.topics, 1000);
    return std::make_shared<TopicEncoding>(words, topics);
  }
  words.spheres = settings.takeCount("spheres", words.spheres, 32);
  if (signature == "bow")
    return std::make_shared<BagOfWordsEncoding>(words);
  if (signature == "dmllm")
    return std::make_shared<LearnedMetricEncoding>(words);
  throw UsageError(std::format("there is no signature '{}'; choose bow, lda or dmllm", signature));
}

Indexing::ConstPtr paperIndexing(HistogramOptions options, MethodSettings& settings) {
  if (settings.has("distance"))
    options.distance = options.partial_distance = distanceNamed(settings.takeWord("distance", ""));
  const std::string weighting = settings.takeWord("weighting", options.tf_idf ? "tf-idf" : "none");
  if (weighting != "tf-idf" && weighting != "none")
    throw UsageError(std::format("there is no weighting '{}'; choose none or tf-idf", weighting));
  options.tf_idf = weighting == "tf-idf";
  return std::make_shared<HistogramIndexing>(options);
}

}  // namespace

const std::vector<PaperSetting>& paperSettings() {
  static const std::vector<PaperSetting> settings{
      {"features", "spin|surf|pairs|shells", "the local features"},
      {"keypoints", "N", "the most features of a shape"},
      {"support", "SHARE", "the range of a spin image, as a share of the shape's radius"},
      {"support-length", "LENGTH", "the range of a spin image, as a length"},
      {"bins", "N", "the bins along each side of a spin image"},
      {"resolution", "N", "the voxels across a shape for 3D SURF"},
      {"signature", "bow|lda|dmllm", "what the features are encoded as"},
      {"words", "N", "the size of the vocabulary"},
      {"spheres", "N", "the concentric spheres; 1 for a plain Bag-of-Words"},
      {"topics", "N", "the topics of LDA"},
      {"weighting", "none|tf-idf", "how words are weighed"},
      {"distance", "l1|l2|cosine|kl", "how signatures are compared"}};
  return settings;
}

Method paperMethod(std::string_view name) {
  MethodSettings settings(name);
  for (const Paper& paper : kPapers) {
    if (paper.name != settings.method())
      continue;
    const std::string signature = settings.takeWord("signature", "bow");
    // Every shape has some of every topic, so their frequency among models says nothing.
    const HistogramOptions histograms =
        signature == "lda" ? HistogramOptions{Distance::kL1, Distance::kL1} : paper.histograms;
    Method method;
    method.name = settings.canonical();
    method.channels = {{paperDescriber(paper, settings), paperEncoding(paper, signature, settings),
                        paperIndexing(histograms, settings)}};
    method.verifier = verifierNamed(paper.verifier);
    method.expansion = expansionNamed(paper.expansion);
    method.keeps_features = true;
    settings.checkAllTaken();
    return method;
  }
  throw UsageError(std::format(
      "there is no method '{}'; choose default, or li-godil or knopp, which take settings", name));
}

void registerDescriber(const std::string& name,
                       std::function<Describer::ConstPtr(std::size_t keypoints)> make) {
  DescriberRegistry& registry = describerRegistry();
  const std::lock_guard lock(registry.mutex);
  registry.makers[name] = std::move(make);
}

Verifier::ConstPtr verifierNamed(std::string_view name) {
  if (name == "none")
    return nullptr;
  if (name == "krn")
    return std::make_shared<ReciprocalVerifier>();
  for (const auto& [known, layout] :
       {std::pair{"wn", Layout::kWn}, {"wn-global", Layout::kWnGlobal}, {"w2", Layout::kW2}}) {
    if (name == known)
      return std::make_shared<LayoutVerifier>(LayoutVerifierOptions{layout});
  }
  throw UsageError(
      std::format("there is no verification '{}'; choose none, wn, wn-global, w2 or krn", name));
}

Expansion::ConstPtr expansionNamed(std::string_view name) {
  if (name == "none")
    return nullptr;
  if (name == "ae" || name == "aeneg")
    return std::make_shared<AverageExpansion>(AverageExpansionOptions{name == "aeneg"});
  if (name == "pc")
    return std::make_shared<SvmExpansion>();
  throw UsageError(std::format("there is no expansion '{}'; choose none, ae, aeneg or pc", name));
}

}  // namespace shapeseek
