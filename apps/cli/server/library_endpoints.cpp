// Questions about the stored models.

#include <shapeseek/report/answers.h>
#include <shapeseek/report/duplicates.h>
#include <shapeseek/report/html.h>

#include <algorithm>
#include <ranges>

#include "io/text.h"
#include "questions.h"
#include "report/pictures.h"
#include "server/endpoint.h"

namespace shapeseek::cli {
namespace {

class InfoEndpoint : public Endpoint {
 public:
  void declare(Parser& /*parser*/) override {}

  Response run(const Call& call) override {
    return {Json::object()
                .add("version", SHAPESEEK_VERSION)
                .add("models", call.cascades()->collection()->stored().size())
                .add("allows_changes", call.access.allows_changes)
                .add("max_upload_bytes", call.limits.megabytes << 20U)
                .add("max_seconds", call.limits.seconds)
                .add("max_requests", call.limits.requests)
                .line()};
  }
};

class ListEndpoint : public Endpoint {
 public:
  void declare(Parser& parser) override {
    parser.option("--text", "WORDS", text_, "Only models with each word in their name or metadata");
    filter_.declare(parser);
    parser.flag("--by-size", is_by_size_, "The smallest first, and not by name");
    parser.option("--offset", "N", offset_, "Skip so many");
    parser.option("--limit", "N", limit_, "List at most so many (default 100)");
  }

  Response run(const Call& call) override {
    const Cascades::ConstPtr cascades = call.cascades();
    const ModelFilter filter = filter_.filter(*cascades->collection());
    const std::vector<std::string> words = split(io::lowerCase(text_), ' ');
    std::vector<const ModelInfo*> found = cascades->collection()->byName();
    std::erase_if(found, [&](const ModelInfo* model) {
      return (filter && !filter(*model)) || !hasAll(*model, words);
    });
    if (is_by_size_)
      std::ranges::stable_sort(found, {}, &ModelInfo::diameter);
    const auto page = found | std::views::drop(std::min(offset_, found.size())) |
                      std::views::take(std::min(limit_, found.size()));
    return {Json::object()
                .add("total", found.size())
                .add("models", Json::array(page, [](auto* model) { return modelJson(*model); }))
                .line()};
  }

 private:
  static bool hasAll(const ModelInfo& model, const std::vector<std::string>& words) {
    const std::string text =
        words.empty() ? "" : io::lowerCase(model.name + ' ' + metadataText(model.metadata));
    return std::ranges::all_of(words, [&](const std::string& word) { return text.contains(word); });
  }

  std::string text_;
  FilterArguments filter_;
  bool is_by_size_ = false;
  std::size_t offset_ = 0;
  std::size_t limit_ = 100;
};

class ModelEndpoint : public Endpoint {
 public:
  void declare(Parser& parser) override {
    model_.declare(parser);
    parser.flag("--section", with_section_, "Add `section`: the model as HTML");
  }

  Response run(const Call& call) override {
    const Snapshot::ConstPtr models = call.cascades()->collection();
    Json json = modelJson(model_.in(*models));
    if (with_section_)
      json.add("section", modelHtml(model_.name(), *models).markup);
    return {json.line()};
  }

 private:
  ModelArgument model_;
  bool with_section_ = false;
};

class ThumbnailEndpoint : public Endpoint {
 public:
  void declare(Parser& parser) override { model_.declare(parser); }

  Response run(const Call& call) override {
    constexpr int kPixels = 240;
    const Snapshot::ConstPtr models = call.cascades()->collection();
    const Shape shape = models->shapeOf(model_.in(*models).name);
    return {html::thumbnail(shape, html::attitudeOf(shape), kPixels), "image/png"};
  }

 private:
  ModelArgument model_;
};

class GeometryEndpoint : public Endpoint {
 public:
  void declare(Parser& parser) override {
    model_.declare(parser);
    parser.option("--pose", "NUMBERS", "A result's pose, to have the model in its scan's place",
                  [this](const std::string& text) { pose_ = parsePose(text); });
    parser.option("--scale", "FACTOR", scale_, "That result's scale");
  }

  Response run(const Call& call) override {
    if (!(scale_ > 0))
      throw UsageError("the scale must be above 0");
    const Snapshot::ConstPtr models = call.cascades()->collection();
    const Shape shape = transformed(models->shapeOf(model_.in(*models).name), pose_, scale_);
    return {encodeShape(".ply", shape), "application/octet-stream"};
  }

 private:
  ModelArgument model_;
  Pose pose_ = Pose::Identity();
  double scale_ = 1;
};

class SimilarEndpoint : public Endpoint {
 public:
  void declare(Parser& parser) override {
    model_.declare(parser);
    question_.declare(parser);
  }

  Response run(const Call& call) override {
    const Cascades::ConstPtr cascades = call.cascades();
    const Snapshot& models = *cascades->collection();
    const std::string& name = model_.in(models).name;
    const SearchOptions options = question_.options(models);
    if (question_.is_true_size)
      return {substitutesJson(name, substitutesFor(models.shapeOf(name), name, options, *cascades))
                  .line()};
    return {searchJson(name, cascades->searcher()->search(name, options)).line()};
  }

 private:
  ModelArgument model_;
  SearchArguments question_;
};

class DuplicatesEndpoint : public Endpoint {
 public:
  void declare(Parser& parser) override { filter_.declare(parser); }

  Response run(const Call& call) override {
    const Cascades::ConstPtr cascades = call.cascades();
    DuplicateOptions options;
    options.filter = filter_.filter(*cascades->collection());
    options.progress = call.progress;
    const std::vector<DuplicateGroup> groups = DuplicateFinder(cascades->searcher()).find(options);
    return {Json::object().add("groups", Json::array(groups, duplicatesJson)).line()};
  }

 private:
  FilterArguments filter_;
};

class ProgressEndpoint : public Endpoint {
 public:
  void declare(Parser& parser) override {
    parser.option("--job", "WORD", job_, std::format("As the request was given it{}", kRequired));
  }

  Response run(const Call& call) override {
    return {call.jobs.stateOf(job_).value_or(Json::object()).line()};
  }

 private:
  std::string job_;
};

}  // namespace

std::vector<Route> libraryRoutes() {
  using enum Route::Body;
  constexpr double kPatienceForAll = 60;
  return {{"GET", "/api/info", "The version, the number of models, and the limits", kNone, "Info",
           makeEndpoint<InfoEndpoint>},
          {"GET", "/api/models", "A page of the stored models", kNone, "Models",
           makeEndpoint<ListEndpoint>},
          {"GET", "/api/model", "One stored model", kNone, "Model", makeEndpoint<ModelEndpoint>},
          {"GET", "/api/thumbnail", "A picture of a stored model", kNone, "image/png",
           makeEndpoint<ThumbnailEndpoint>},
          {"GET", "/api/geometry", "A stored model as a PLY file, in any pose", kNone,
           "application/octet-stream", makeEndpoint<GeometryEndpoint>},
          {"GET", "/api/similar", "The models of a stored model's kind, or its substitutes", kNone,
           "Search", makeEndpoint<SimilarEndpoint>},
          {"GET", "/api/duplicates", "The groups of stored models that are the same part", kNone,
           "Duplicates", makeEndpoint<DuplicatesEndpoint>, kPatienceForAll},
          {"GET", "/api/progress", "How far a job is; nothing unless it runs", kNone, "Progress",
           makeEndpoint<ProgressEndpoint>}};
}

}  // namespace shapeseek::cli
