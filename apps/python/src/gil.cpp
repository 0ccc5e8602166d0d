#include "gil.h"

#include <pybind11/pybind11.h>

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <thread>

namespace shapeseek::python {
namespace {

std::atomic<int> calls_under_way = 0;
std::atomic<std::thread::id> exiting_thread;
std::atomic<bool> has_stopped_calls = false;  // Later exit handlers may make their own.
thread_local int own_calls = 0;               // A progress callback may call again.

// The thread must not hold the GIL.
[[noreturn]] void stayOutForGood() {
  calls_under_way -= own_calls;
  calls_under_way.notify_all();
  for (;;)
    pause();
}

bool isShutOut() {
  const std::thread::id exiting = exiting_thread;
  return exiting != std::thread::id() && exiting != std::this_thread::get_id() && own_calls == 1;
}

}  // namespace

GilRelease::GilRelease() {
  ++own_calls;
  ++calls_under_way;
  state_ = PyEval_SaveThread();
  if (isShutOut())
    stayOutForGood();
}

GilRelease::~GilRelease() {
  if (isShutOut())
    stayOutForGood();
  PyEval_RestoreThread(state_);
  --own_calls;
  --calls_under_way;
  calls_under_way.notify_all();
}

void awaitCallsAtExit() {
  pthread_atfork(nullptr, nullptr, [] { calls_under_way = own_calls; });
  pybind11::module_::import("atexit").attr("register")(pybind11::cpp_function([] {
    exiting_thread = std::this_thread::get_id();
    const pybind11::gil_scoped_release released;
    for (int calls = calls_under_way; calls > 0; calls = calls_under_way)
      calls_under_way.wait(calls);
    has_stopped_calls = true;
  }));
}

bool isExiting() { return exiting_thread != std::thread::id() && !has_stopped_calls; }

}  // namespace shapeseek::python
