#pragma once

#include <atomic>

#include "server/endpoint.h"
#include "server/uploads.h"

namespace shapeseek::cli {

// Takes each request through the checks and the limits to its endpoint. Threads may share it.
class Service {
 public:
  // Failures that are not the client's fault are noted on the console.
  Service(Recognizer& recognizer, Access access, Limits limits, Console& console);

  std::unique_ptr<Exchange> begin(Request request);

  // Cancels what runs, and refuses more.
  void close() { is_closed_ = true; }

 private:
  class Visit;

  Recognizer& recognizer_;
  Access access_;
  Limits limits_;
  Console& console_;
  unsigned threads_ = availableThreads();
  std::vector<Route> routes_;
  std::map<std::string, Response> files_;
  ReaderPool readers_;
  Jobs jobs_;
  std::atomic<std::size_t> busy_ = 0;
  std::atomic<bool> is_closed_ = false;
};

}  // namespace shapeseek::cli
