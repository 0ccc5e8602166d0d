#include <shapeseek/common/error.h>
#include <shapeseek/ingest/sources.h>
#include <shapeseek/io/shape_file.h>

#include <fnmatch.h>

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

// `given` is the path as the user would write it, and `below` its part below the folder given.
bool isExcluded(const std::vector<std::string>& patterns, const fs::path& given,
                const fs::path& below, bool is_folder) {
  return std::ranges::any_of(patterns, [&](std::string pattern) {
    const bool wants_folder = pattern.ends_with('/');
    pattern.erase(pattern.find_last_not_of('/') + 1);
    const bool has_slash = pattern.contains('/');
    pattern = fs::path(pattern).lexically_normal();
    const auto matches = [&](const fs::path& path) {
      return fnmatch(pattern.c_str(), path.c_str(), FNM_PATHNAME | FNM_CASEFOLD) == 0;
    };
    return (is_folder || !wants_folder) &&
           (has_slash ? matches(below) || matches(given.lexically_normal())
                      : matches(below.filename()));
  });
}

class FolderWalk {
 public:
  FolderWalk(fs::path given, const std::vector<std::string>& excluded, Sources& sources)
      : given_(std::move(given)),
        absolute_(fs::canonical(given_)),
        excluded_(excluded),
        sources_(sources) {}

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
      std::error_code ignored;
      const bool is_folder = entry.is_directory(ignored);
      const bool is_wanted = !below.filename().string().starts_with('.') &&
                             !isExcluded(excluded_, entry.path(), below, is_folder);
      if (is_wanted && is_folder)
        pending_.push_back(below);
      else if (is_wanted && !entry.is_other(ignored) && isShapeFile(entry.path()))
        sources_.files.push_back(makeSource(entry.path(), absolute_, below));
      else
        ++sources_.skipped;
    }
  }

  fs::path given_;
  fs::path absolute_;
  const std::vector<std::string>& excluded_;
  Sources& sources_;
  std::vector<fs::path> pending_;
};

}  // namespace

Sources findSources(const std::vector<fs::path>& paths, const std::vector<std::string>& excluded) {
  Sources sources;
  for (const fs::path& path : paths) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      FolderWalk(path, excluded, sources).run();
    } else if (isExcluded(excluded, path, path.filename(), false)) {
      ++sources.skipped;
    } else {
      const fs::path folder = fs::canonical(fs::absolute(path, ignored).parent_path(), ignored);
      sources.files.push_back(makeSource(path, folder, path.filename()));
    }
  }
  return sources;
}

}  // namespace shapeseek
