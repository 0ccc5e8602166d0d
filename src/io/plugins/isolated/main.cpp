// The process of an IsolatedReader.

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "io/isolated_reading.h"

int main() {
  constexpr rlim_t kMostBytes = rlim_t{4} << 30U;
  const rlimit memory{kMostBytes, kMostBytes};
  setrlimit(RLIMIT_DATA, &memory);     // It fails only where the limit is lower already.
  std::signal(SIGINT, SIG_IGN);        // Ctrl-C is for the caller, whose end closes the socket.
  dup2(STDERR_FILENO, STDOUT_FILENO);  // What a library prints is no answer.
  shapeseek::io::answerReadRequests(STDIN_FILENO);
  return 0;
}
