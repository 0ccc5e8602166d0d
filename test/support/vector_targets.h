#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace shapeseek {

/** Runs `check` once with each instruction set that this processor has. */
template <typename Check>
void forEachVectorTarget(const Check& check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace shapeseek
