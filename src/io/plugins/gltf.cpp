// glTF and GLB, through Assimp.

#include <shapeseek/common/bytes.h>
#include <shapeseek/common/error.h>

#include "io/plugin.h"
#include "io/shape_builder.h"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <nlohmann/json.hpp>

#include <mutex>

namespace shapeseek::io {
namespace {

// Assimp drops a face with an index out of range, and says so only to the process's one logger.
class DroppedFaceWatch : public Assimp::LogStream {
 public:
  DroppedFaceWatch() : owns_logger_(Assimp::DefaultLogger::isNullLogger()) {
    if (owns_logger_)
      Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0);
    Assimp::DefaultLogger::get()->attachStream(this, Assimp::Logger::Warn);
  }

  ~DroppedFaceWatch() override {
    Assimp::DefaultLogger::get()->detachStream(this, Assimp::Logger::Warn);
    if (owns_logger_)
      Assimp::DefaultLogger::kill();
  }

  void write(const char* message) override {
    has_dropped_ |= std::string_view(message).find("out-of-range") != std::string_view::npos;
  }

  bool hasDropped() const { return has_dropped_; }

 private:
  bool owns_logger_;
  bool has_dropped_ = false;
};

// Assimp loads every mesh at once, so the limits are first held against what the file declares.
void checkDeclaredSize(std::string_view bytes, const ReadOptions& limits) {
  constexpr std::size_t kGlbHeader = 20;  // Its last words are the JSON's length and "JSON".
  constexpr int kTriangles = 4;           // The modes above it are strips and fans.
  if (bytes.size() > kGlbHeader && bytes.substr(0, 4) == "glTF")
    bytes = bytes.substr(kGlbHeader, ByteReader(bytes.substr(12)).read<std::uint32_t>());
  std::uint64_t points = 0;
  std::uint64_t faces = 0;
  try {
    const nlohmann::json file = nlohmann::json::parse(bytes);
    const auto count = [&](std::size_t accessor) -> std::uint64_t {
      return file.at("accessors").at(accessor).at("count");
    };
    for (const nlohmann::json& mesh : file.at("meshes")) {
      for (const nlohmann::json& part : mesh.at("primitives")) {
        const std::size_t positions = part.at("attributes").at("POSITION");
        const std::uint64_t corners = count(part.value("indices", positions));
        const int mode = part.value("mode", kTriangles);
        points += count(positions);
        if (mode >= kTriangles && corners >= 3)
          faces += mode == kTriangles ? corners / 3 : corners - 2;
      }
    }
  } catch (const nlohmann::json::exception&) {  // NOLINT(bugprone-empty-catch): Assimp judges it.
  }
  ShapeBuilder::checkLimits(points, faces, limits);
}

const aiScene& importGltf(Assimp::Importer& importer, const std::filesystem::path& path) {
  static std::mutex logger_mutex;
  const std::lock_guard lock(logger_mutex);
  DroppedFaceWatch watch;
  const aiScene* scene = importer.ReadFile(path.string(), aiProcess_ValidateDataStructure);
  if (watch.hasDropped())
    throw InputError("a face names a vertex that the file does not have");
  if (scene == nullptr || scene->mRootNode == nullptr) {
    std::string cause = importer.GetErrorString();
    std::replace(cause.begin(), cause.end(), '\n', ' ');
    throw InputError("this glTF file is damaged or cut short: " + cause);
  }
  return *scene;
}

struct PlacedMesh {
  const aiMesh* mesh;
  Eigen::Matrix4d file_from_mesh;
};

// Assimp's own flattening works in floats, and would allocate before the limits are checked.
std::vector<PlacedMesh> placeMeshes(const aiScene& scene) {
  std::vector<PlacedMesh> placed;
  std::vector<std::pair<const aiNode*, Eigen::Matrix4d>> nodes{
      {scene.mRootNode, Eigen::Matrix4d::Identity()}};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const aiNode& node = *nodes[i].first;
    const Eigen::Matrix4d transform =
        nodes[i].second *
        Eigen::Matrix<ai_real, 4, 4, Eigen::RowMajor>(node.mTransformation[0]).cast<double>();
    for (unsigned k = 0; k < node.mNumMeshes; ++k)
      placed.push_back({scene.mMeshes[node.mMeshes[k]], transform});
    for (unsigned k = 0; k < node.mNumChildren; ++k)
      nodes.emplace_back(node.mChildren[k], transform);
  }
  return placed;
}

Shape readGltf(const PluginRequest& request) {
  checkDeclaredSize(request.bytes, request.options);
  Assimp::Importer importer;
  const std::vector<PlacedMesh> placed = placeMeshes(importGltf(importer, request.path));
  std::uint64_t points = 0;
  std::uint64_t faces = 0;
  for (const auto& [mesh, transform] : placed) {
    points += mesh->mNumVertices;
    faces += (mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) != 0 ? mesh->mNumFaces : 0;
  }
  ShapeBuilder builder(request.options);
  builder.expect(points, faces, points + faces);
  for (const auto& [mesh, transform] : placed) {
    const auto first = static_cast<double>(builder.pointCount());
    for (unsigned i = 0; i < mesh->mNumVertices; ++i) {
      const aiVector3D& v = mesh->mVertices[i];
      builder.addPoint((transform * Eigen::Vector4d(v.x, v.y, v.z, 1)).head<3>());
    }
    for (unsigned i = 0; i < mesh->mNumFaces; ++i) {
      for (unsigned k = 0; k < mesh->mFaces[i].mNumIndices; ++k)
        builder.addCorner(first + mesh->mFaces[i].mIndices[k]);
      builder.endFace();
    }
  }
  Shape shape = builder.finish();
  shape.unit = 1;  // As the format prescribes.
  return shape;
}

}  // namespace
}  // namespace shapeseek::io

void shapeseekReadParts(const shapeseek::io::PluginRequest& request,
                        std::vector<shapeseek::ShapePart>& parts) {
  parts.push_back({"", shapeseek::io::readGltf(request)});
}
