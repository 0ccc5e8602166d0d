#pragma once

#include <shapeseek/ingest/ingest.h>

#include "support/blocks.h"
#include "support/scratch_folder.h"

namespace shapeseek::test {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Ingest : public testing::Test {
 protected:
  Ingest() {
    saveBlock("parts/a.ply", 0);
    saveBlock("parts/sub dir/B.v2.STL", 1);
  }

  void saveBlock(const std::string& name, std::size_t number) const {
    writeShape(folder_.save(name, ""), block(number));
  }

  // A line "name status" for each file.
  std::vector<std::string> index(const std::vector<std::string>& names) {
    constexpr std::array kNames{"added",  "updated", "unchanged",   "superseded", "pruned",
                                "failed", "moved",   "passed over", "kept"};
    std::vector<fs::path> paths;
    paths.reserve(names.size());
    for (const std::string& name : names)
      paths.push_back(folder_ / name);
    report_ = ingest(recognizer_, paths, options_);
    std::vector<std::string> lines;
    lines.reserve(report_.files.size());
    for (const FileOutcome& file : report_.files)
      lines.push_back(file.model + ' ' + kNames.at(static_cast<std::size_t>(file.status)));
    return lines;
  }

  ModelInfo stored(const std::string& name) const {
    return recognizer_.database().snapshot()->at(name);
  }

  bool holds(const std::string& name, std::size_t number) const {
    return std::abs(boundingBox(recognizer_.model(name)).max().x() -
                    boundingBox(block(number)).max().x()) < 1e-4;
  }

  ScratchFolder folder_;
  Recognizer recognizer_{Database(), {{}, Tasks::kIdentify, 0, 0, {}}};
  IngestOptions options_;
  IngestReport report_;
};

}  // namespace shapeseek::test
