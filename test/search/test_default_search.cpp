#include <shapeseek/common/error.h>
#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/search/searcher.h>
#include <shapeseek/synthetic/parts.h>

#include <gtest/gtest.h>

namespace shapeseek {
namespace {

constexpr std::array<std::string_view, 4> kSearchedFamilies{"gear", "bracket", "bolt", "handwheel"};

NewModel memberOf(std::string_view family, std::size_t member) {
  Part part = makePart(family, member);
  return {part.name, std::move(part.mesh), {{"family", std::string(family)}}};
}

std::vector<NewModel> sixOfEachFamily() {
  std::vector<NewModel> models;
  models.reserve(6 * kSearchedFamilies.size());
  for (std::size_t i = 0; i < 6 * kSearchedFamilies.size(); ++i)
    models.push_back(memberOf(kSearchedFamilies[i / 6], i % 6));
  return models;
}

Recognizer forSearchAlone() {
  RecognizerOptions options;
  options.tasks = Tasks::kSearch;
  return Recognizer(Database(), options);
}

std::size_t countFamily(const SearchAnswer& answer, std::string_view family, std::size_t first) {
  return std::count_if(
      answer.results.begin(), answer.results.begin() + first,
      [&](const SearchResult& result) { return result.metadata.at("family") == family; });
}

TEST(DefaultSearch, FindsTheFamilyOfAnUnstoredPartAndOfItsScan) {
  Recognizer recognizer = forSearchAlone();
  recognizer.addModels(sixOfEachFamily());
  float least_of_relatives = 1;
  for (const std::string_view family : kSearchedFamilies) {
    SCOPED_TRACE(family);
    const Shape part = transformed(makePart(family, 50).mesh, Random(1).pose(1), 40);
    const SearchAnswer answer = recognizer.search(part);
    EXPECT_EQ(countFamily(answer, family, 6), 6);
    least_of_relatives = std::min<float>(least_of_relatives, answer.results[5].score);

    const Query scan = recognizer.cascades()->searcher()->describe(scanShape(part).cloud);
    EXPECT_TRUE(scan.comparison.partial);
    EXPECT_GE(countFamily(recognizer.cascades()->searcher()->search(scan), family, 6), 5);
  }
  // One threshold tells every relative from the best result for a shape that has none.
  EXPECT_LT(recognizer.search(makePart("figure", 0).mesh).results[0].score, least_of_relatives);
}

TEST(DefaultSearch, RanksACopyFirstAmongFiveModelsOfOneFamily) {
  Recognizer recognizer = forSearchAlone();
  std::vector<NewModel> models;
  models.reserve(5);
  for (std::size_t member = 0; member < 5; ++member)
    models.push_back(memberOf("flange", member));
  recognizer.addModels(models);
  for (std::size_t member = 0; member < 5; ++member) {
    const Shape copy = makePart("flange", member, {20}).mesh;
    const SearchAnswer answer = recognizer.search(transformed(copy, Random(member).pose(9), 0.3));
    ASSERT_EQ(answer.results.size(), 5);
    EXPECT_EQ(answer.results[0].model, models[member].name);
  }
}

TEST(DefaultSearch, TakesNamesFeedbackAndFilters) {
  Recognizer recognizer = forSearchAlone();
  const std::vector<NewModel> models = sixOfEachFamily();
  recognizer.addModels(models);
  const std::string& gear = models[0].name;
  const std::string& bolt = models[12].name;
  SearchOptions options;
  options.top = 100;
  const SearchAnswer plain = recognizer.search(gear, options);
  EXPECT_EQ(plain.results.size(), 23);
  EXPECT_EQ(countFamily(plain, "gear", 5), 5);
  EXPECT_THROW(recognizer.search("no such model"), UsageError);

  options.wanted = {bolt};
  EXPECT_EQ(countFamily(recognizer.search(gear, options), "bolt", 11), 6);
  options.unwanted = {models[1].name};
  const SearchAnswer steered = recognizer.search(gear, options);
  EXPECT_EQ(steered.results.size(), 22);
  EXPECT_EQ(countFamily(steered, "gear", 22), 4);

  options = {};
  options.filter = [](const ModelInfo& model) { return model.metadata.at("family") == "bracket"; };
  const SearchAnswer filtered = recognizer.search(scanShape(models[0].shape).cloud, options);
  ASSERT_EQ(filtered.results.size(), 6);
  EXPECT_EQ(countFamily(filtered, "bracket", 6), 6);
}

TEST(DefaultSearch, AnswersAlikeAtAnyThreadCountAndAfterAChangeIsUndone) {
  const Shape scan = scanShape(makePart("gear", 50).mesh).cloud;
  const auto scores_from = [&](const Recognizer& recognizer) {
    const auto searcher = recognizer.cascades()->searcher();
    return searcher->rank(searcher->describe(scan)).scores;
  };
  Recognizer recognizer = forSearchAlone();
  recognizer.addModels(sixOfEachFamily());
  const Scores before = scores_from(recognizer);
  const std::int64_t training = recognizer.cascades()->collection()->trainings().at(0).id;

  const NewModel extra = memberOf("gear", 9);
  recognizer.addModels({extra});
  EXPECT_EQ(recognizer.search(extra.shape).results[0].model, extra.name);
  recognizer.removeModels({extra.name});
  EXPECT_EQ(recognizer.cascades()->collection()->trainings().at(0).id, training);
  withThreads(1, [&] { EXPECT_EQ(scores_from(recognizer), before); });
}

}  // namespace
}  // namespace shapeseek
