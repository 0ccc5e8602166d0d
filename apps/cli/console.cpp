#include "console.h"

#include <shapeseek/common/error.h>
#include <shapeseek/common/progress_counter.h>
#include <shapeseek/report/json.h>
#include <shapeseek/report/text_table.h>

#include <unistd.h>
#include <format>

#include <atomic>
#include <csignal>
#include <system_error>

namespace shapeseek::cli {
namespace {

constexpr std::chrono::milliseconds kRedrawPeriod(100);
constexpr std::size_t kBarWidth = 30;

std::atomic<int> caught_signal = 0;

// A full disk or a closed pipe for standard error is no reason to stop.
void writeToStandardError(const std::string& text) { std::fputs(text.c_str(), stderr); }

struct Answer {
  std::string text;
  bool is_failure = false;
};

Answer tryAnswer(const std::function<std::string(std::size_t)>& answer, std::size_t i) {
  try {
    return {answer(i)};
  } catch (const UsageError&) {
    throw;
  } catch (const DatabaseError&) {
    throw;
  } catch (const std::exception& error) {
    return {describeFailure(error), true};
  }
}

}  // namespace

Interruption::Interruption(int signal)
    : std::runtime_error(
          "stopped; what was committed is kept, and the same command goes on from there"),
      signal_(signal) {}

int Interruption::endProcess(Console& console) const {
  if (signal_ != SIGPIPE)
    console.note(what());
  std::signal(signal_, SIG_DFL);
  std::raise(signal_);
  return 128 + signal_;
}

std::string describeFailure(const std::exception& error) {
  const bool is_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  return is_memory ? "there is not enough memory; try fewer --threads" : error.what();
}

Console::Console(bool json)
    : json_(json),
      is_terminal_(isatty(STDERR_FILENO) != 0),
      next_draw_(std::chrono::steady_clock::now() + kRedrawPeriod) {
  // These failures of a write are then exceptions, on which the database is closed.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

Console::~Console() { eraseBar(); }

void Console::print(std::string_view lines) {
  const std::lock_guard lock(mutex_);
  eraseBar();
  if (std::fwrite(lines.data(), 1, lines.size(), stdout) == lines.size() &&
      std::fflush(stdout) == 0)
    return;
  if (errno == EPIPE)
    throw Interruption(SIGPIPE);
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void Console::note(std::string_view message) {
  const std::lock_guard lock(mutex_);
  eraseBar();
  writeToStandardError("shapeseek: " + printable(message) + '\n');
}

void Console::fail(const std::string& query, std::string_view cause) {
  has_failed_ = true;
  const std::string prefix = query + ": ";
  if (cause.substr(0, prefix.size()) == prefix)
    cause.remove_prefix(prefix.size());
  note(prefix + std::string(cause));
  if (json_)
    print(Json::object().add("query", query).add("error", cause).line());
}

Progress Console::progress() {
  return [this](std::string_view phase, std::size_t done, std::size_t total) {
    throwIfStopped();
    if (is_terminal_)
      drawBar(phase, done, total);
  };
}

void Console::throwIfStopped() {
  if (caught_signal != 0)
    throw Interruption(caught_signal);
}

void Console::stopAtNextProgress() {
  struct sigaction action{};
  action.sa_handler = [](int signal) { caught_signal = signal; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

void Console::answerEach(const std::vector<std::string>& queries,
                         const std::function<std::string(std::size_t)>& answer, Pace pace) {
  ProgressCounter counter(progress(), "answering", queries.size());
  std::vector<std::optional<Answer>> answers(queries.size());
  std::atomic<std::size_t> started = 0;
  std::size_t printed = 0;
  std::mutex order_mutex;
  const auto answer_next = [&](std::size_t) {
    const std::size_t i = started++;  // In order, so that few answers wait to be printed.
    Answer result = tryAnswer(answer, i);
    const std::lock_guard lock(order_mutex);
    answers[i] = std::move(result);
    while (printed < answers.size() && answers[printed]) {
      const Answer next = *std::exchange(answers[printed], std::nullopt);
      if (next.is_failure)
        fail(queries[printed], next.text);
      else
        print(next.text);
      ++printed;
    }
    counter.advance();
  };
  if (pace == Pace::kSideBySide)
    parallelFor(queries.size(), answer_next);
  while (started < queries.size())
    answer_next(0);
}

void Console::drawBar(std::string_view phase, std::size_t done, std::size_t total) {
  const std::lock_guard lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (total == 0 || (now < next_draw_ && (done > 0 || !has_bar_)))
    return;
  next_draw_ = now + kRedrawPeriod;
  has_bar_ = true;
  const std::string filled(kBarWidth * std::min(done, total) / total, '#');
  writeToStandardError(
      std::format("\r{:<10} [{:.<{}}] {}/{}\x1b[K", phase, filled, kBarWidth, done, total));
}

void Console::eraseBar() {
  if (std::exchange(has_bar_, false))
    writeToStandardError("\r\x1b[K");
}

}  // namespace shapeseek::cli
