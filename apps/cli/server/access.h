#pragma once

#include <shapeseek/common/error.h>

#include <optional>

#include "server/http.h"

namespace shapeseek::cli {

// A request that is answered with this status, and the message.
class Refusal : public Error {
 public:
  Refusal(unsigned code, const std::string& message) : Error(message), status(code) {}

  unsigned status;
};

bool isLoopback(const std::string& address);

// Who may ask. Each check throws Refusal.
struct Access {
  std::vector<std::string> names;  // By which the server may be reached, besides localhost.
  std::optional<std::string> token;
  bool is_local = true;  // Whether it listens on loopback alone.
  bool allows_changes = false;

  // That no other site's page has sent it, not even under a name that leads here.
  void checkSite(const Request& request) const;

  void checkToken(const Request& request) const;
};

}  // namespace shapeseek::cli
