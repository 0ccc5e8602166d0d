#include <shapeseek/common/error.h>
#include <shapeseek/io/isolated_reader.h>

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include "io/child_process.h"
#include "io/isolated_reading.h"

// Each message is its length and a ByteWriter's record. A request has the path and the options. An
// answer has a Result, and then the shape or the cause.
namespace shapeseek {
namespace {

enum class Result : std::uint8_t { kShape, kWrongInput, kWrongCall };

void sendMessage(int socket, const Bytes& message) {
  const std::uint64_t size = message.size();
  for (std::string_view rest :
       {std::string_view(reinterpret_cast<const char*>(&size), sizeof(size)),
        std::string_view(message)}) {
    while (!rest.empty()) {
      const ssize_t sent = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR)
        return;  // The other side has ended, which the next wait finds.
      rest.remove_prefix(std::max(sent, 0Z));
    }
  }
}

// Empty if the other side has ended, or the wait is cancelled.
std::optional<Bytes> receiveMessage(int socket, const std::function<bool()>& is_cancelled) {
  constexpr int kMilliseconds = 20;
  const auto fill = [&](void* data, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
      if (pollfd watched{socket, POLLIN, 0};
          poll(&watched, 1, is_cancelled ? kMilliseconds : -1) <= 0) {
        if (is_cancelled && is_cancelled())
          return false;
        continue;
      }
      const ssize_t got = recv(socket, static_cast<char*>(data) + done, size - done, 0);
      if (got <= 0)
        return false;
      done += got;
    }
    return true;
  };
  std::uint64_t size = 0;
  if (!fill(&size, sizeof(size)))
    return std::nullopt;
  Bytes message(size, 0);
  return fill(message.data(), size) ? std::optional(std::move(message)) : std::nullopt;
}

// The options that name no file.
auto plainOptionsOf(auto& options) {
  return std::tie(options.limits.max_points, options.limits.max_triangles, options.intrinsics,
                  options.depth_scale, options.sensor, options.pixel_box, options.box,
                  options.depth_range, options.unit);
}

Bytes answerTo(ByteReader request) {
  const std::filesystem::path path = request.readText();
  ScanFileOptions options;
  options.limits.is_alone = true;
  std::apply([&]<typename... T>(T&... field) { ((field = request.read<T>()), ...); },
             plainOptionsOf(options));
  ByteWriter answer;
  const auto refuse = [&](Result result, const std::string& cause) {
    answer = {};
    answer.write(result);
    answer.write(cause);
  };
  try {
    answer.write(Result::kShape);
    io::packShape(readScan(path, options), answer);
  } catch (const UsageError& error) {
    refuse(Result::kWrongCall, error.what());
  } catch (const std::bad_alloc&) {
    refuse(Result::kWrongInput, path.string() + ": there is not enough memory for it");
  } catch (const std::exception& error) {
    refuse(Result::kWrongInput, error.what());
  }
  return answer.take();
}

}  // namespace

void io::answerReadRequests(int socket) {
  while (const std::optional<Bytes> request = receiveMessage(socket, {}))
    sendMessage(socket, answerTo(ByteReader(*request)));
}

Shape IsolatedReader::read(const std::filesystem::path& path, const ScanFileOptions& options,
                           const std::function<bool()>& is_cancelled) {
  // Between files it says nothing, unless it has been ended.
  if (pollfd watched{socket_, POLLIN, 0}; socket_ < 0 || poll(&watched, 1, 0) != 0)
    start();
  ByteWriter request;
  request.write(std::filesystem::absolute(path).string());
  std::apply([&](const auto&... field) { (request.write(field), ...); }, plainOptionsOf(options));
  sendMessage(socket_, request.take());

  const std::optional<Bytes> message = receiveMessage(socket_, is_cancelled);
  if (!message) {
    stop();
    throw InputError(path.string() + (is_cancelled && is_cancelled()
                                          ? ": it was not read in time"
                                          : ": its reader crashed, so it is likely damaged"));
  }
  ByteReader answer(*message);
  const auto result = answer.read<Result>();
  if (result == Result::kWrongCall)
    throw UsageError(std::string(answer.readText()));
  if (result == Result::kWrongInput)
    throw InputError(std::string(answer.readText()));
  return io::unpackShape(answer);
}

void IsolatedReader::start() {
  stop();
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw Error("cannot start a reader: " + std::generic_category().message(errno));
  socket_ = ends[0];
  const std::unique_ptr<int, void (*)(const int*)> theirs(&ends[1],
                                                          [](const int* end) { close(*end); });
  process_ = io::spawn({io::readerProgram("read-isolated")}, *theirs);
}

void IsolatedReader::stop() {
  if (socket_ >= 0)
    close(std::exchange(socket_, -1));
  if (process_ != 0) {
    kill(process_, SIGKILL);
    io::reap(std::exchange(process_, 0));
  }
}

}  // namespace shapeseek
