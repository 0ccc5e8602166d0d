#pragma once

#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/synthetic/parts.h>

#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <ctime>

// What the benchmarks share.
namespace shapeseek {

// Parts from this number on are in no benchmark's database.
constexpr std::size_t kFirstUnstoredPart = 100'000;

template <typename Job>
double wallMilliseconds(const Job& job) {
  const auto start = std::chrono::steady_clock::now();
  job();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

template <typename Job>
double cpuMilliseconds(const Job& job) {
  const std::clock_t start = std::clock();
  job();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// Of the whole process so far, so a benchmark that reports it is to be run by itself.
inline double peakMebibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

// The first generated parts under their own names, in a file that goes with it.
class PartLibrary {
 public:
  PartLibrary(std::size_t count, const RecognizerOptions& options) {
    Recognizer(path_, options).edit([&](Writer& writer) {
      for (std::size_t first = 0; first < count; first += 256) {
        std::vector<PackedModel> batch(std::min<std::size_t>(256, count - first));
        parallelFor(batch.size(), [&](std::size_t i) {
          const Part part = makePart(first + i);
          batch[i] = packModel(part.name, part.mesh);
        });
        writer.add(batch);
      }
    });
  }

  PartLibrary(std::size_t count, Tasks tasks) : PartLibrary(count, optionsFor(tasks)) {}
  PartLibrary(const PartLibrary&) = delete;
  PartLibrary& operator=(const PartLibrary&) = delete;
  ~PartLibrary() { std::filesystem::remove(path_); }

  const std::filesystem::path& path() const { return path_; }

 private:
  static RecognizerOptions optionsFor(Tasks tasks) {
    RecognizerOptions options;
    options.tasks = tasks;
    return options;
  }

  static inline int made = 0;
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() /
      ("shapeseek-" + std::to_string(getpid()) + "-" + std::to_string(made++) + ".db");
};

}  // namespace shapeseek
