// Opens, reads and changes a database file, or unpacks geometry. Run it as `fuzz_database CORPUS`:
// it puts its first inputs into that folder itself.

#include "storage/sqlite.h"

#include <shapeseek/storage/geometry_codec.h>
#include <shapeseek/storage/hash.h>
#include <shapeseek/storage/writer.h>

#include <unistd.h>
#include <zstd.h>

#include <fstream>

namespace shapeseek {

// In place of the real one, since no mutation would get past a checksum.
std::uint64_t hashBytes(std::string_view /*bytes*/, std::uint64_t /*seed*/) { return 0; }

namespace {

namespace fs = std::filesystem;

void saveSeeds(const fs::path& corpus) {
  Shape cloud;
  cloud.points = cloud.normals = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
  Shape mesh = cloud;
  mesh.triangles = {{0, 1, 2}, {1, 2, 3}};
  const fs::path file = corpus / "database";
  fs::remove(file);
  {
    Writer writer{Database(file)};
    for (const auto& [name, shape] : {std::pair("cloud", cloud), std::pair("mesh", mesh)}) {
      PackedModel model{{}, packGeometry(shape), {}};
      model.info.name = name;
      model.info.metadata = {{"key", "value"}};
      writer.add({model, model});
      Bytes plain(1000, 0);
      plain.resize(ZSTD_decompress(plain.data(), plain.size(), model.geometry.data(),
                                   model.geometry.size()));
      std::ofstream(corpus / name, std::ios::binary) << plain;
    }
    writer.set("method", "default");
    writer.addTraining("task", "recipe", {{"learned", "words"}});
    writer.addRecords({{1, {{1, {{"kind", "a"}}}, {2, {{"kind", "b"}}}, {3, {{"kind", "c"}}}}}}, 3);
    writer.setRelations(writer.view()->trainings()[0], {{"related", "graph"}});
  }
  sqlite::Connection(file, sqlite::Connection::Mode::kReadWrite)
      .script("PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM");
}

void use(const Database& database) {
  const Snapshot::ConstPtr snapshot = database.snapshot();
  for (const ModelInfo* model : snapshot->byName())
    snapshot->shapeOf(model->name);
  snapshot->sharedRecord("learned");
  snapshot->forEachRecord("kind", [&](std::size_t i, std::string_view) { snapshot->geometry(i); });
  snapshot->sizes();
  snapshot->verify();
  Writer writer(database.copyInMemory());
  writer.dropReplaced();
  writer.remove({"mesh"});
  writer.view();
}

void tryInput(std::string_view bytes) {
  if (bytes.substr(0, 6) != "SQLite") {
    Bytes packed(ZSTD_compressBound(bytes.size()), 0);
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    const Shape shape = unpackGeometry(packed);
    // What the kernels take for granted.
    for (std::size_t i = 0; i < shape.points.size(); ++i) {
      if (!shape.position(i).allFinite())
        std::abort();
    }
    return;
  }
  const fs::path file = fs::temp_directory_path() / ("fuzz-" + std::to_string(getpid()) + ".db");
  std::ofstream(file, std::ios::binary) << bytes;
  const std::shared_ptr<void> removal(nullptr, [&](void*) {
    for (const char* suffix : {"", "-wal", "-shm"})
      fs::remove(file.string() + suffix);
  });
  use(Database(file));
}

}  // namespace
}  // namespace shapeseek

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  if (*argc > 1 && std::filesystem::is_directory((*argv)[1]))
    shapeseek::saveSeeds((*argv)[1]);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    shapeseek::tryInput({data, size});
  } catch (const shapeseek::DatabaseError&) {
    return 0;  // The one way to refuse.
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
