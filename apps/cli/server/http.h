#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct MHD_Daemon;

// All that touches libmicrohttpd.
namespace shapeseek::cli {

struct Request {
  std::string method;
  std::string path;
  std::vector<std::pair<std::string, std::string>> arguments;  // Of the query, decoded.
  std::map<std::string, std::string> headers;                  // By their names in lower case.
  std::function<bool()> is_abandoned;  // Whether the client has hung up. Any thread may ask.

  std::string header(const std::string& name) const {
    return headers.contains(name) ? headers.at(name) : "";
  }
};

struct Response {
  std::string body;
  std::string type = "application/json";
  unsigned status = 200;
  std::map<std::string, std::string> headers = {};
};

// One request, from its headers to its response.
class Exchange {
 public:
  virtual ~Exchange() = default;

  // Whether the body is to be received. If not, respond() follows at once.
  virtual bool wantsBody() const = 0;

  // The body's next bytes. False closes the connection.
  virtual bool receive(std::string_view bytes) = 0;

  virtual Response respond() = 0;
};

// Each connection has a thread of its own. An exception closes it.
class HttpServer {
 public:
  static constexpr unsigned kMostConnections = 256;
  static constexpr unsigned kIdleSeconds = 30;

  using Begin = std::function<std::unique_ptr<Exchange>(Request)>;

  // The address is numeric. Port 0 is any that is free. Throws Error if it cannot listen.
  HttpServer(const std::string& address, std::uint16_t port, Begin begin);

  std::uint16_t port() const;

 private:
  Begin begin_;
  std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)> daemon_;
};

}  // namespace shapeseek::cli
