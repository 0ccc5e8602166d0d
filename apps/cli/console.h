#pragma once

#include <shapeseek/common/parallel.h>

#include <chrono>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

namespace shapeseek::cli {

class Console;

// Unwinds a command that a signal has stopped, so that its database is closed into one file.
class Interruption : public std::runtime_error {
 public:
  explicit Interruption(int signal);

  // Ends the process as the signal would have, which is what a shell's loop looks for.
  int endProcess(Console& console) const;

 private:
  int signal_;
};

// What a user is told of an exception.
std::string describeFailure(const std::exception& error);

// A command's standard output and standard error. Threads may share it.
class Console {
 public:
  explicit Console(bool json);
  ~Console();

  // Whether standard output is to hold JSON lines alone.
  bool json() const { return json_; }

  // Writes whole lines to standard output.
  void print(std::string_view lines);

  // Writes one message to standard error.
  void note(std::string_view message);

  // Reports that one file or name failed, in JSON too. The exit status will be 1.
  void fail(const std::string& query, std::string_view cause);

  bool hasFailed() const { return has_failed_; }

  // A check that was asked for is not passed. Unless something failed, the exit status will be 3.
  void reject() { has_rejected_ = true; }
  bool hasRejected() const { return has_rejected_; }

  // Draws a bar if standard error is a terminal.
  Progress progress();

  // From now on, Ctrl-C makes the next call of progress() throw Interruption. A second one kills.
  static void stopAtNextProgress();

  // Throws that Interruption, if it is due.
  static void throwIfStopped();

  enum class Pace : std::uint8_t { kSideBySide, kInTurn };

  // Prints `answer(i)` for each query, in order. An exception fails its own query, unless the call
  // or the database is at fault.
  void answerEach(const std::vector<std::string>& queries,
                  const std::function<std::string(std::size_t)>& answer,
                  Pace pace = Pace::kSideBySide);

 private:
  void drawBar(std::string_view phase, std::size_t done, std::size_t total);
  void eraseBar();

  bool json_;
  bool is_terminal_;
  bool has_failed_ = false;
  bool has_rejected_ = false;
  bool has_bar_ = false;
  std::chrono::steady_clock::time_point next_draw_;
  std::mutex mutex_;
};

}  // namespace shapeseek::cli
