#include <shapeseek/common/error.h>
#include <shapeseek/ingest/sources.h>
#include <shapeseek/io/shape_file.h>

#include <algorithm>

namespace shapeseek {
namespace {

namespace fs = std::filesystem;

Source makeSource(const fs::path& path, const fs::path& folder, const fs::path& below) {
  Source source{path, folder / below, fs::path(below).replace_extension(), {}};
  std::error_code error;
  if (!fs::is_regular_file(path, error))
    source.failure = error ? error.message() : "is not an ordinary file";
  return source;
}

class FolderWalk {
 public:
  FolderWalk(fs::path given, Sources& sources)
      : given_(std::move(given)), absolute_(fs::canonical(given_)), sources_(sources) {}

  void run() {
    const std::size_t before = sources_.files.size();
    for (pending_ = {{}}; !pending_.empty();) {
      const fs::path below = std::move(pending_.back());
      pending_.pop_back();
      try {
        visit(below);
      } catch (const fs::filesystem_error& error) {
        sources_.files.push_back({given_ / below, {}, {}, error.code().message()});
      }
    }
    std::sort(sources_.files.begin() + static_cast<std::ptrdiff_t>(before), sources_.files.end(),
              [](const Source& a, const Source& b) { return a.path < b.path; });
    sources_.folders.push_back(absolute_);
  }

 private:
  // Whether a link leads back to a folder that the walk is in.
  bool isLoop(const fs::path& below) const {
    for (fs::path above = below; !above.empty();) {
      above = above.parent_path();
      if (fs::equivalent(absolute_ / above, absolute_ / below))
        return true;
    }
    return false;
  }

  void visit(const fs::path& folder) {
    if (isLoop(folder))
      return;
    for (const fs::directory_entry& entry : fs::directory_iterator(given_ / folder)) {
      const fs::path below = folder / entry.path().filename();
      const bool is_hidden = below.filename().string().front() == '.';
      std::error_code ignored;
      if (!is_hidden && entry.is_directory(ignored))
        pending_.push_back(below);
      else if (!is_hidden && !entry.is_other(ignored) && isShapeFile(entry.path()))
        sources_.files.push_back(makeSource(entry.path(), absolute_, below));
      else
        ++sources_.skipped;
    }
  }

  fs::path given_;
  fs::path absolute_;
  Sources& sources_;
  std::vector<fs::path> pending_;
};

}  // namespace

Sources findSources(const std::vector<fs::path>& paths) {
  Sources sources;
  for (const fs::path& path : paths) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      FolderWalk(path, sources).run();
    } else {
      const fs::path folder = fs::canonical(fs::absolute(path, ignored).parent_path(), ignored);
      sources.files.push_back(makeSource(path, folder, path.filename()));
    }
  }
  return sources;
}

}  // namespace shapeseek
