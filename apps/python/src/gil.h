#pragma once

#include "text.h"

namespace shapeseek::python {

// Lets other Python threads run for as long as it lives.
//
// Python does not wait for daemon threads when it exits. One that is in the library then would find
// its globals destroyed, and one that asks for the GIL is ended in the midst of C++ code. So the
// exit waits for the calls under way, and their threads go no further.
class GilRelease {
 public:
  GilRelease();
  ~GilRelease();
  GilRelease(const GilRelease&) = delete;
  GilRelease& operator=(const GilRelease&) = delete;

 private:
  PyThreadState* state_;
};

// Call it once, as the module is loaded.
void awaitCallsAtExit();

// Whether another thread waits to exit, so that long work should stop.
bool isExiting();

}  // namespace shapeseek::python
