#include "server/service.h"

#include <algorithm>
#include <chrono>

#include "server/page.h"
#include "server/query.h"

namespace shapeseek::cli {
namespace {

using Clock = std::chrono::steady_clock;

unsigned statusOf(const std::exception& error) {
  if (const auto* refusal = dynamic_cast<const Refusal*>(&error))
    return refusal->status;
  if (dynamic_cast<const UsageError*>(&error) != nullptr)
    return 400;
  if (dynamic_cast<const InputError*>(&error) != nullptr)
    return 422;
  return dynamic_cast<const BusyError*>(&error) != nullptr ? 503 : 500;
}

void addSafetyHeaders(Response& response) {
  response.headers.insert(
      {{"Content-Security-Policy",
        "default-src 'self'; img-src data: blob:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Cache-Control", "no-store"}});
  if (response.status == 401)
    response.headers["WWW-Authenticate"] = "Bearer";
  if (response.status == 503)
    response.headers["Retry-After"] = "1";
}

}  // namespace

class Service::Visit : public Exchange {
 public:
  Visit(Service& service, Request request) : service_(service), request_(std::move(request)) {
    attempt([&] { admit(); });
  }

  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() override { leave(); }

  // Many clients read no refusal before they have sent their body, so that is let pass.
  bool wantsBody() const override {
    return !response_ || (length_ <= most_ignored_ && !request_.headers.contains("expect") &&
                          !request_.headers.contains("transfer-encoding"));
  }

  bool receive(std::string_view bytes) override {
    if (upload_)
      upload_->append(bytes);
    else if (!response_)
      text_ += bytes;
    return !isLate();
  }

  Response respond() override {
    if (!response_)
      attempt([&] { withThreads(service_.threads_, [&] { run(); }); });
    leave();
    Response response = std::move(response_).value_or(Response());
    addSafetyHeaders(response);
    return response;
  }

 private:
  void attempt(const std::function<void()>& step) {
    try {
      step();
    } catch (const std::exception& error) {
      const unsigned status = statusOf(error);
      const std::string cause = describeFailure(error);
      response_ = {Json::object().add("error", cause).line(), "application/json", status};
      if (status == 500)
        service_.console_.note(std::format("{} {}: {}", request_.method, request_.path, cause));
      leave();
    }
  }

  // All that can be said before the body has come.
  void admit() {
    if (request_.headers.contains("content-length"))
      Parser::parse(request_.header("content-length"), length_);
    service_.access_.checkSite(request_);
    if (request_.method == "GET" && service_.files_.contains(request_.path)) {
      response_ = service_.files_.at(request_.path);
      return;
    }
    service_.access_.checkToken(request_);
    most_ignored_ = std::max(most_ignored_, service_.limits_.megabytes << 20U);
    const Route& route = findRoute();
    if (route.changes() && !service_.access_.allows_changes)
      throw Refusal(403, "this server is read-only; start it with --allow-changes");
    checkLength(route.body);
    seconds_ *= route.patience;
    changes_ = route.changes();
    endpoint_ = route.make();
    applyQuery(request_, declareQuery(route, *endpoint_, common_));

    is_counted_ = true;
    if (++service_.busy_ > service_.limits_.requests || service_.is_closed_) {
      throw Refusal(503, std::format("the server is at its limit of {} requests at once; try again",
                                     service_.limits_.requests));
    }
    if (route.body == Route::Body::kFile)
      upload_.emplace(common_.file);
  }

  const Route& findRoute() const {
    for (const Route& route : service_.routes_) {
      if (route.path == request_.path && route.method == request_.method)
        return route;
    }
    if (std::ranges::contains(service_.routes_, request_.path, &Route::path))
      throw Refusal(405, "this path does not take that method; see /openapi.json");
    throw Refusal(404, "there is no such path; see /openapi.json");
  }

  void checkLength(Route::Body body) const {
    if (request_.headers.contains("transfer-encoding"))
      throw Refusal(411, "a body needs its Content-Length");
    const std::size_t megabytes = body == Route::Body::kFile ? service_.limits_.megabytes : 1;
    if (length_ > megabytes << 20U)
      throw Refusal(413, std::format("the body is larger than the limit of {} MiB", megabytes));
  }

  void run() {
    const auto is_cancelled = [this] { return isCancelled(); };
    const auto read_upload = [&](ScanFileOptions options) {
      options.limits = service_.limits_.file;
      return upload_.value().read(service_.readers_, options, is_cancelled);
    };
    const auto progress = [&](std::string_view phase, std::size_t done, std::size_t total) {
      checkInTime();
      if (!common_.job.empty())
        service_.jobs_.tell(
            common_.job, Json::object().add("phase", phase).add("done", done).add("total", total));
    };
    try {
      response_ =
          endpoint_->run({service_.recognizer_, service_.access_, service_.limits_, service_.jobs_,
                          read_upload, common_.file, std::move(text_), is_cancelled, progress});
    } catch (const InputError&) {
      checkInTime();
      throw;
    }
    // What was cut short by the limit is no answer. A change that was made is.
    if (was_cancelled_ && !changes_)
      checkInTime();
  }

  bool isLate() const {
    return std::chrono::duration<double>(Clock::now() - start_).count() > seconds_;
  }

  // It is asked very often, and the socket only now and then.
  bool isCancelled() {
    const Clock::time_point now = Clock::now();
    if (now > next_look_.load()) {
      next_look_ = now + std::chrono::milliseconds(10);
      if (isLate() || service_.is_closed_ || request_.is_abandoned())
        was_cancelled_ = true;
    }
    return was_cancelled_;
  }

  void checkInTime() {
    if (isCancelled())
      throw Refusal(504, std::format("it was not answered within the limit of {:g} s", seconds_));
  }

  // Gives back what the request holds of the server.
  void leave() {
    upload_.reset();
    if (std::exchange(is_counted_, false))
      --service_.busy_;
    if (!common_.job.empty())
      service_.jobs_.forget(common_.job);
  }

  Service& service_;
  Request request_;
  Clock::time_point start_ = Clock::now();
  double seconds_ = service_.limits_.seconds;
  std::size_t length_ = 0;
  std::size_t most_ignored_ = 16 << 20;  // Bytes. A client that may ask is allowed more.
  bool changes_ = false;
  bool is_counted_ = false;
  std::atomic<Clock::time_point> next_look_{start_};
  std::atomic<bool> was_cancelled_ = false;
  std::unique_ptr<Endpoint> endpoint_;
  CommonParameters common_;
  std::optional<Upload> upload_;
  std::string text_;
  std::optional<Response> response_;
};

Service::Service(Recognizer& recognizer, Access access, Limits limits, Console& console)
    : recognizer_(recognizer),
      access_(std::move(access)),
      limits_(std::move(limits)),
      console_(console) {
  for (const auto routes : {scanRoutes, libraryRoutes, changeRoutes})
    routes_.append_range(routes());
  files_ = fixedFiles(routes_);
}

std::unique_ptr<Exchange> Service::begin(Request request) {
  return std::make_unique<Visit>(*this, std::move(request));
}

}  // namespace shapeseek::cli
