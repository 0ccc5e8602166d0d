// Questions about an uploaded file.

#include <shapeseek/identification/detector.h>
#include <shapeseek/report/answers.h>
#include <shapeseek/report/detections.h>
#include <shapeseek/report/html.h>
#include <shapeseek/report/inspections.h>
#include <shapeseek/search/searcher.h>

#include "questions.h"
#include "server/endpoint.h"

namespace shapeseek::cli {
namespace {

template <typename Question>
class ScanEndpoint : public Endpoint {
 public:
  void declare(Parser& parser) override {
    question_.declare(parser);
    declareUpload(parser, scan_);
    parser.option("--sections", "N", sections_,
                  "Add `section`: the answer as HTML, for a report of so many sections");
  }

 protected:
  const Question& question() const { return question_; }
  Shape read(const Call& call) const { return call.read_upload(scan_.options()); }

  // `draw` takes the number of sections.
  Response respond(Json json, const auto& draw) const {
    if (sections_)
      json.add("section", draw(*sections_).markup);
    return {json.line()};
  }

 private:
  Question question_;
  ScanArguments scan_;
  std::optional<std::size_t> sections_;
};

class IdentifyEndpoint : public ScanEndpoint<IdentifyArguments> {
 public:
  Response run(const Call& call) override {
    const Cascades::ConstPtr cascades = call.cascades();
    const Snapshot& models = *cascades->collection();
    IdentifyOptions options = question().options(models);
    options.is_cancelled = call.is_cancelled;
    const Shape scan = read(call);
    const Identification answer = cascades->identifier()->identify(scan, options);
    return respond(identificationJson(call.upload_name, answer, scan.unit),
                   [&](std::size_t sections) {
                     return identificationHtml(call.upload_name, scan, answer, models, sections);
                   });
  }
};

class InspectEndpoint : public ScanEndpoint<InspectArguments> {
 public:
  Response run(const Call& call) override {
    const Cascades::ConstPtr cascades = call.cascades();
    const Snapshot& models = *cascades->collection();
    InspectOptions options = question().options(models);
    options.is_cancelled = call.is_cancelled;
    const Shape scan = read(call);
    const Inspection answer = inspect(*cascades->identifier(), scan, options);
    return respond(inspectionJson(call.upload_name, answer, scan.unit), [&](std::size_t sections) {
      return inspectionHtml(call.upload_name, scan, answer, models, sections);
    });
  }
};

class DetectEndpoint : public ScanEndpoint<DetectArguments> {
 public:
  Response run(const Call& call) override {
    const Cascades::ConstPtr cascades = call.cascades();
    const Snapshot& models = *cascades->collection();
    DetectOptions options = question().options(models);
    options.is_cancelled = call.is_cancelled;
    const Shape scene = read(call);
    Detections answer = Detector(cascades->identifier()).detect(scene, options);
    question().shorten(answer);
    return respond(detectionsJson(call.upload_name, answer, question().with_indices),
                   [&](std::size_t sections) {
                     return detectionsHtml(call.upload_name, scene, answer, models, sections);
                   });
  }
};

class SearchEndpoint : public ScanEndpoint<SearchArguments> {
 public:
  Response run(const Call& call) override {
    const Cascades::ConstPtr cascades = call.cascades();
    const Snapshot& models = *cascades->collection();
    const SearchOptions options = question().options(models);
    const Shape shape = read(call);
    if (question().is_true_size) {
      const std::vector<Substitute> found = substitutesFor(shape, "", options, *cascades);
      return respond(substitutesJson(call.upload_name, found), [&](std::size_t sections) {
        return substitutesHtml(call.upload_name, shape, found, models, sections);
      });
    }
    const SearchAnswer answer = cascades->searcher()->search(shape, options);
    return respond(searchJson(call.upload_name, answer), [&](std::size_t sections) {
      return searchHtml(call.upload_name, shape, answer, models, sections);
    });
  }
};

}  // namespace

std::vector<Route> scanRoutes() {
  using enum Route::Body;
  return {{"POST", "/api/identify", "Which stored model a scan shows, and its pose", kFile,
           "Identification", makeEndpoint<IdentifyEndpoint>},
          {"POST", "/api/inspect", "Identify a part, and measure how it deviates", kFile,
           "Inspection", makeEndpoint<InspectEndpoint>},
          {"POST", "/api/detect", "Every stored model in a cluttered scene", kFile, "Detections",
           makeEndpoint<DetectEndpoint>},
          {"POST", "/api/search", "The stored models of a shape's kind, or its substitutes", kFile,
           "Search", makeEndpoint<SearchEndpoint>}};
}

}  // namespace shapeseek::cli
