#pragma once

#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/report/json.h>

#include <format>

#include "arguments.h"
#include "server/access.h"

namespace shapeseek::cli {

// Ends the help of a parameter that must be given.
inline constexpr std::string_view kRequired = " (required)";

struct Limits {
  std::size_t megabytes = 256;  // Of an upload.
  double seconds = 60;          // For a request, from its headers to its answer.
  std::size_t requests = 16;    // At once.
  ReadOptions file;
};

// How far the long requests are, by the words that their clients chose. Threads may share it.
class Jobs {
 public:
  void tell(const std::string& job, const Json& state);
  void forget(const std::string& job);
  std::optional<Json> stateOf(const std::string& job) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, Json> states_;
};

// What an endpoint has to work with.
struct Call {
  Recognizer& recognizer;
  const Access& access;
  const Limits& limits;
  const Jobs& jobs;
  std::function<Shape(const ScanFileOptions&)> read_upload;
  std::string upload_name;             // As the client gave it. It is only ever shown.
  std::string text;                    // A body of JSON.
  std::function<bool()> is_cancelled;  // By the client, or by the time limit.
  Progress progress;                   // Throws if it is cancelled.

  // The database as it is now.
  Cascades::ConstPtr cascades() const {
    recognizer.refresh();
    return recognizer.cascades();
  }
};

// One method on one path. An object answers one request, whose query has the declared options.
class Endpoint {
 public:
  virtual ~Endpoint() = default;
  virtual void declare(Parser& parser) = 0;

  // Throws Refusal, UsageError for a wrong call, or InputError for a wrong upload.
  virtual Response run(const Call& call) = 0;
};

struct Route {
  enum class Body : std::uint8_t { kNone, kFile, kMetadata };

  std::string_view method;
  std::string_view path;
  std::string_view summary;
  Body body;
  std::string_view answer;  // The name of its schema in schemas.json, or a media type.
  std::unique_ptr<Endpoint> (*make)();
  double patience = 1;  // Multiplies the time limit.

  bool changes() const { return method == "PUT" || method == "DELETE"; }
};

template <typename Kind>
std::unique_ptr<Endpoint> makeEndpoint() {
  return std::make_unique<Kind>();
}

std::vector<Route> scanRoutes();
std::vector<Route> libraryRoutes();
std::vector<Route> changeRoutes();

// Those of a scan's arguments that name no file.
void declareUpload(Parser& parser, ScanArguments& scan);

// The argument `model`, which must be given.
class ModelArgument {
 public:
  void declare(Parser& parser) {
    parser.option("--model", "NAME", name_, std::format("The model's name{}", kRequired));
  }
  const std::string& name() const;

  // Refuses a name that is not stored.
  const ModelInfo& in(const Snapshot& models) const;

 private:
  std::string name_;
};

}  // namespace shapeseek::cli
