#include <shapeseek/io/file.h>

#include <boost/algorithm/string/trim.hpp>

#include <malloc.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "io/text.h"
#include "server/service.h"

namespace shapeseek::cli {
namespace {

class ServeCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example(
        "shapeseek serve parts.db --port 8080\n"
        "shapeseek serve parts.db --address 0.0.0.0 --token-file token.txt --allow-changes");
    database_.declare(parser);
    parser.option("--port", "N", port_, "To listen on; 0 for any free one (default 8080)");
    parser.option("--address", "IP", address_,
                  "To listen on (default 127.0.0.1: this machine alone)");
    parser.option("--token-file", "FILE", token_file_,
                  "Holds the secret that each request must give; any other address needs it");
    parser.option("--name", "HOST", access_.names,
                  "A further host name by which it may be reached");
    parser.flag("--allow-changes", access_.allows_changes,
                "Let clients add, remove and edit models");
    parser.option("--max-upload", "MIB", limits_.megabytes, "Refuse a larger file (default 256)");
    parser.option("--max-seconds", "SECONDS", limits_.seconds, "For a request (default 60)");
    parser.option("--max-requests", "N", limits_.requests, "Refuse more at once (default 16)");
    declareLimits(parser, limits_.file);
  }

  void run(Console& console) override {
    settleOptions();
    Recognizer recognizer(database_.path);
    if (access_.allows_changes && !std::filesystem::exists(database_.path))
      recognizer.edit([](Writer&) {});
    const std::size_t models = recognizer.cascades()->collection()->stored().size();
    // Each arena would keep as much as the largest request that it has seen.
    mallopt(M_ARENA_MAX, static_cast<int>(2 * availableThreads()));

    Console::stopAtNextProgress();
    Service service(recognizer, access_, limits_, console);
    const HttpServer server(address_, port_, std::bind_front(&Service::begin, &service));
    const std::string url = std::format("http://{}:{}/", hostOfUrl(), server.port());
    console.print(console.json()
                      ? Json::object().add("url", url).add("models", models).line()
                      : std::format("Serving {} models at {}; Ctrl-C ends it.\n", models, url));
    try {
      for (;; std::this_thread::sleep_for(std::chrono::milliseconds(100)))
        Console::throwIfStopped();
    } catch (const Interruption&) {
      service.close();  // This is how a server ends, and no failure.
    }
  }

 private:
  void settleOptions() {
    constexpr std::size_t kShortestToken = 16;
    constexpr std::size_t kMostMegabytes = 4000;
    if (port_ > UINT16_MAX)
      throw UsageError("--port is from 0 to 65535");
    if (limits_.requests == 0 || !(limits_.seconds > 0) || limits_.megabytes - 1 >= kMostMegabytes)
      throw UsageError("each limit must be above 0, and --max-upload at most 4000");
    if (address_ == "localhost")
      address_ = "127.0.0.1";
    access_.is_local = isLoopback(address_);
    if (token_file_)
      access_.token = boost::trim_copy(std::string(FileBytes(*token_file_).view()));
    if (access_.token ? access_.token->size() < kShortestToken : !access_.is_local) {
      throw UsageError(
          "others can reach any address but loopback, so --token-file must name a secret of at "
          "least "
          "16 characters; make one with: openssl rand -hex 16 > token.txt");
    }
    if (std::array<char, HOST_NAME_MAX + 1> own{};
        !access_.is_local && gethostname(own.data(), HOST_NAME_MAX) == 0)
      access_.names.emplace_back(own.data());
    for (std::string& name : access_.names)
      name = io::lowerCase(name);
  }

  std::string hostOfUrl() const {
    if (address_ == "0.0.0.0" || address_ == "::")
      return access_.names.empty() ? "localhost" : access_.names[0];
    return address_.contains(':') ? '[' + address_ + ']' : address_;
  }

  DatabaseArgument database_;
  std::size_t port_ = 8080;
  std::string address_ = "127.0.0.1";
  std::optional<std::string> token_file_;
  Access access_;
  Limits limits_;
};

}  // namespace

std::unique_ptr<Command> serveCommand() { return std::make_unique<ServeCommand>(); }

}  // namespace shapeseek::cli
