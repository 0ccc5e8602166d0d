// The papers' methods, the classifier and their evaluation, from end to end on generated parts.

#include <gmock/gmock.h>
#include <shapeseek/common/error.h>
#include <shapeseek/evaluation/classification.h>
#include <shapeseek/evaluation/retrieval.h>
#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/search/classifier.h>
#include <shapeseek/search/paper_methods.h>
#include <shapeseek/synthetic/parts.h>

namespace shapeseek {
namespace {

struct LabelledParts {
  explicit LabelledParts(const std::string& method) {
    std::vector<NewModel> models;
    for (const char* family : {"bolt", "flange", "housing"}) {
      for (std::size_t member = 0; member < 6; ++member) {
        const Part part = makePart(family, member);
        models.push_back({part.name, part.mesh});
        labels[part.name] = family;
      }
    }
    RecognizerOptions options;
    options.method = makeMethod(method);
    options.tasks = Tasks::kSearch;
    Recognizer recognizer(Database(), options);
    recognizer.addModels(models);
    searcher = recognizer.cascades()->searcher();
  }

  Labels labels;
  std::shared_ptr<const Searcher> searcher;
};

class PaperMethods : public testing::TestWithParam<const char*> {};

// Ranking at random gives an mAP of about 0.4 here.
TEST_P(PaperMethods, RankFamiliesTogether) {
  const auto [labels, searcher] = LabelledParts(GetParam());
  const RetrievalFigures figures =
      evaluateRetrieval(*searcher, labels, storedQueries(*searcher, labels))[0];
  EXPECT_EQ(figures.overall.queries, 18);
  EXPECT_EQ(figures.by_class.at("bolt").queries, 6);
  EXPECT_GT(figures.overall.average_precision, 0.7);
}

INSTANTIATE_TEST_SUITE_P(Each, PaperMethods,
                         testing::Values("li-godil words=100", "knopp keypoints=100",
                                         "knopp keypoints=100 signature=lda topics=6",
                                         "knopp keypoints=100 signature=dmllm",
                                         "knopp keypoints=100 features=shells"));

TEST(PaperMethod, RefusesSettingsThatWouldDoNothing) {
  EXPECT_EQ(paperMethod("knopp words=9 features=spin").name, "knopp features=spin words=9");
  for (const char* name :
       {"knopp bins=8", "knopp words=0", "li-godil topics=3", "knopp signature=x"})
    EXPECT_THROW(paperMethod(name), UsageError) << name;
}

TEST(Retrieval, VariantsTogetherScoreAsEachAlone) {
  const auto [labels, searcher] = LabelledParts("li-godil keypoints=120 words=100");
  const std::vector<LabelledQuery> sixths = storedQueries(*searcher, labels, Portion::kSixth);
  EXPECT_EQ(sixths[0].describe()->features.positions.size(), 20);
  const Verifier::ConstPtr krn = verifierNamed("krn");
  const std::vector<SearchVariant> variants{{"a", krn, nullptr, Distance::kL2},
                                            {"b", krn, expansionNamed("pc")},
                                            {"c", krn, expansionNamed("ae")}};
  const std::vector<RetrievalFigures> together =
      evaluateRetrieval(*searcher, labels, sixths, variants);
  for (std::size_t v = 0; v < variants.size(); ++v) {
    EXPECT_EQ(together[v].overall.precision,
              evaluateRetrieval(*searcher, labels, sixths, {variants[v]})[0].overall.precision);
  }
  const LabelledQuery unreadable{"bolt", "", "", [] { return std::nullopt; }};
  const RankingMeasures missed = evaluateRetrieval(*searcher, labels, {unreadable})[0].overall;
  EXPECT_EQ(missed.queries, 1);
  EXPECT_EQ(missed.dcg, 0);
}

TEST(Classifier, NamesNewMembersAndRefusesMostStrangers) {
  const auto [labels, searcher] = LabelledParts("default");
  for (const ClassRule rule : {ClassRule::kNearestNeighbours, ClassRule::kSvm}) {
    ClassifierOptions options;
    options.rule = rule;
    options.neighbours = 3;
    const Classifier classifier(searcher, labels, options);
    const Shape flange = makePart("flange", 7).mesh;
    const Classification answer = classifier.classify(flange);
    EXPECT_TRUE(answer.match);
    ASSERT_EQ(answer.results.size(), 3);
    EXPECT_EQ(answer.results[0].label, "flange");
    EXPECT_EQ(classifier.classify(scanShape(flange).cloud).results[0].label, "flange");
    int matched = 0;
    for (const char* family : {"figure", "fitting", "gear", "handwheel", "lever"})
      matched += int{classifier.classify(makePart(family, 1).mesh).match};
    EXPECT_LE(matched, 2);
  }
  EXPECT_THROW(Classifier(searcher, {{"absent", "nut"}}), UsageError);
}

TEST(Classifier, LearnsFromOneExampleOfEachClass) {
  const auto [labels, searcher] = LabelledParts("knopp keypoints=100");
  const ClassificationFigures figures =
      evaluateClassification(searcher, labels, halfOfEachClass(storedQueries(*searcher, labels)));
  EXPECT_EQ(figures.queries, 9);
  for (const ClassAccuracy& row : {figures.standard, figures.one_example, figures.expanded})
    EXPECT_GT(std::min(row.nearest_neighbour, row.svm), 0.6);  // A third are right by chance.
}

}  // namespace
}  // namespace shapeseek
