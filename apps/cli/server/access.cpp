#include "server/access.h"

#include <arpa/inet.h>

#include <algorithm>

#include "io/text.h"

namespace shapeseek::cli {
namespace {

// Of a Host header, without the port and an IPv6 address's brackets.
std::string hostNameOf(const std::string& host) {
  if (host.starts_with('['))
    return host.substr(1, host.find(']') - 1);
  return io::lowerCase(host.substr(0, host.find(':')));
}

bool isNumericAddress(const std::string& name) {
  in6_addr bits{};
  return inet_pton(AF_INET, name.c_str(), &bits) == 1 ||
         inet_pton(AF_INET6, name.c_str(), &bits) == 1;
}

// It takes as long wherever they differ.
bool isSameSecret(std::string_view given, std::string_view secret) {
  unsigned difference = given.size() != secret.size() ? 1 : 0;
  for (std::size_t i = 0; i < given.size(); ++i)
    difference |= static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  return difference == 0;
}

}  // namespace

bool isLoopback(const std::string& address) {
  return isNumericAddress(address) && (address.starts_with("127.") || address == "::1");
}

void Access::checkSite(const Request& request) const {
  const std::string host = request.header("host");
  const std::string name = hostNameOf(host);
  // Another site can point its name here, but cannot have an address for a name.
  const bool is_own_address = is_local ? isLoopback(name) : isNumericAddress(name);
  if (!is_own_address && name != "localhost" && !std::ranges::contains(names, name))
    throw Refusal(403, "this server is not known by that Host; start it with --name to allow it");

  const std::string origin = request.header("origin");
  const std::string site = request.header("sec-fetch-site");
  const bool is_foreign =
      !origin.empty() && origin != "http://" + host && origin != "https://" + host;
  const bool is_link = request.path == "/" && request.header("sec-fetch-mode") == "navigate";
  if (is_foreign || (site.ends_with("-site") && !is_link))
    throw Refusal(403, "a page of another site may not use this server");
}

void Access::checkToken(const Request& request) const {
  if (token && !isSameSecret(request.header("authorization"), "Bearer " + *token))
    throw Refusal(401, "this server needs its token, as the header 'Authorization: Bearer TOKEN'");
}

}  // namespace shapeseek::cli
