// What --allow-changes allows. Each change is one transaction, on the disk when it is answered.

#include <shapeseek/report/answers.h>

#include <nlohmann/json.hpp>

#include "ingest/library_unit.h"
#include "server/endpoint.h"

namespace shapeseek::cli {
namespace {

Response storedModel(const Call& call, const ModelArgument& model) {
  return {modelJson(model.in(*call.cascades()->collection())).line()};
}

class AddEndpoint : public Endpoint {
 public:
  void declare(Parser& parser) override {
    model_.declare(parser);
    declareUnit(parser, file_.unit, "models");
    parser.flag("--replace", replaces_, "Take the place of another shape of this name");
  }

  Response run(const Call& call) override {
    const Snapshot::ConstPtr models = call.cascades()->collection();
    const ModelInfo* old = models->find(model_.name());
    Shape shape = call.read_upload(file_);
    if (!shape.unit)
      shape.unit = LibraryUnit(*models).ofNewFile();
    if (replaces_)
      call.recognizer.replaceModel(model_.name(), shape,
                                   old != nullptr ? old->metadata : Metadata());
    else
      call.recognizer.addModel(model_.name(), shape);
    return storedModel(call, model_);
  }

 private:
  ModelArgument model_;
  ScanFileOptions file_;
  bool replaces_ = false;
};

class RemoveEndpoint : public Endpoint {
 public:
  void declare(Parser& parser) override { model_.declare(parser); }

  Response run(const Call& call) override {
    Response removed = storedModel(call, model_);
    call.recognizer.removeModels({model_.name()});
    return removed;
  }

 private:
  ModelArgument model_;
};

class MetadataEndpoint : public Endpoint {
 public:
  void declare(Parser& parser) override { model_.declare(parser); }

  Response run(const Call& call) override {
    const nlohmann::json given = nlohmann::json::parse(call.text, nullptr, false);
    if (!given.is_object() || given.contains("") ||
        !std::ranges::all_of(given, [](const auto& value) { return value.is_string(); }))
      throw UsageError(
          R"(metadata is a JSON object of named strings, such as {"supplier": "acme"})");
    model_.in(*call.cascades()->collection());
    call.recognizer.setMetadata(model_.name(), given.get<Metadata>());
    return storedModel(call, model_);
  }

 private:
  ModelArgument model_;
};

}  // namespace

std::vector<Route> changeRoutes() {
  using enum Route::Body;
  return {{"PUT", "/api/model", "Store a model", kFile, "Model", makeEndpoint<AddEndpoint>},
          {"DELETE", "/api/model", "Remove a model", kNone, "Model", makeEndpoint<RemoveEndpoint>},
          {"PUT", "/api/metadata", "Replace a model's metadata", kMetadata, "Model",
           makeEndpoint<MetadataEndpoint>}};
}

}  // namespace shapeseek::cli
