#include "server/http.h"

#include <shapeseek/common/error.h>

#include <microhttpd.h>
#include <netdb.h>
#include <poll.h>

#include <format>

#include "io/text.h"

namespace shapeseek::cli {
namespace {

Request requestOf(MHD_Connection* connection, const char* method, const char* path) {
  const int socket =
      MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
  const auto is_abandoned = [socket] {
    pollfd watched{socket, POLLRDHUP, 0};
    return poll(&watched, 1, 0) > 0;
  };
  Request request{method, path, {}, {}, is_abandoned};
  const auto take = [](void* target, MHD_ValueKind kind, const char* key, std::size_t key_size,
                       const char* value, std::size_t value_size) {
    Request& filled = *static_cast<Request*>(target);
    const std::string_view name(key, key_size);
    const std::string_view text(value != nullptr ? value : "", value_size);
    if (kind == MHD_HEADER_KIND)
      filled.headers.emplace(io::lowerCase(name), text);
    else
      filled.arguments.emplace_back(name, text);
    return MHD_YES;
  };
  for (const MHD_ValueKind kind : {MHD_HEADER_KIND, MHD_GET_ARGUMENT_KIND})
    MHD_get_connection_values_n(connection, kind, take, &request);
  return request;
}

MHD_Result queueResponse(MHD_Connection* connection, Response response) {
  const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> made(
      MHD_create_response_from_buffer(response.body.size(), response.body.data(),
                                      MHD_RESPMEM_MUST_COPY),
      MHD_destroy_response);
  response.headers.emplace("Content-Type", response.type);
  for (const auto& [name, value] : response.headers)
    MHD_add_response_header(made.get(), name.c_str(), value.c_str());
  return MHD_queue_response(connection, response.status, made.get());
}

// It is called when the headers are there, for each piece of the body, and at the body's end.
MHD_Result onRequest(void* begin, MHD_Connection* connection, const char* path, const char* method,
                     const char* /*version*/, const char* bytes, std::size_t* size,
                     void** state) try {
  if (*state == nullptr) {
    *state =
        (*static_cast<HttpServer::Begin*>(begin))(requestOf(connection, method, path)).release();
    if (static_cast<Exchange*>(*state)->wantsBody())
      return MHD_YES;
  }
  Exchange& exchange = *static_cast<Exchange*>(*state);
  if (*size > 0)
    return exchange.receive({bytes, std::exchange(*size, 0)}) ? MHD_YES : MHD_NO;
  return queueResponse(connection, exchange.respond());
} catch (const std::exception&) {
  return MHD_NO;  // Not even an error could be sent.
}

void onCompletion(void* /*unused*/, MHD_Connection* /*connection*/, void** state,
                  MHD_RequestTerminationCode /*why*/) {
  const std::unique_ptr<Exchange> finished(static_cast<Exchange*>(std::exchange(*state, nullptr)));
}

}  // namespace

HttpServer::HttpServer(const std::string& address, std::uint16_t port, Begin begin)
    : begin_(std::move(begin)), daemon_(nullptr, MHD_stop_daemon) {
  addrinfo hints{};
  hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
  addrinfo* found = nullptr;
  if (getaddrinfo(address.c_str(), std::to_string(port).c_str(), &hints, &found) != 0)
    throw UsageError(std::format("'{}' is no numeric address, such as 127.0.0.1", address));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  const unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD |
                         MHD_USE_ITC |
                         (found->ai_family == AF_INET6 ? MHD_USE_DUAL_STACK : MHD_NO_FLAG);
  constexpr std::size_t kBufferBytes = 256 << 10;  // It also bounds a request's headers.
  daemon_.reset(MHD_start_daemon(flags, port, nullptr, nullptr, onRequest, &begin_,  //
                                 MHD_OPTION_SOCK_ADDR, found->ai_addr,               //
                                 MHD_OPTION_CONNECTION_LIMIT, kMostConnections,      //
                                 MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds,        //
                                 MHD_OPTION_CONNECTION_MEMORY_LIMIT, kBufferBytes,   //
                                 MHD_OPTION_NOTIFY_COMPLETED, onCompletion, nullptr,
                                 MHD_OPTION_END));
  if (!daemon_) {
    throw Error(std::format("cannot listen on {}, port {}: another program may; try another --port",
                            address, port));
  }
}

std::uint16_t HttpServer::port() const {
  return MHD_get_daemon_info(daemon_.get(), MHD_DAEMON_INFO_BIND_PORT)->port;
}

}  // namespace shapeseek::cli
