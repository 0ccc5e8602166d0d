// glTF, Collada and 3MF, through Assimp.

#include <shapeseek/common/error.h>

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>

#include <algorithm>
#include <format>

#include "io/plugins/scene/formats.h"
#include "io/shape_builder.h"

namespace shapeseek::io {
namespace {

// Assimp drops a face with an index out of range, or a part that it cannot find, and says so only
// in its log.
class LossWatch : public Assimp::LogStream {
 public:
  explicit LossWatch(std::string& loss) : loss_(loss) {}

  void write(const char* message) override {
    const std::string_view text = message;
    if (text.contains("out-of-range"))
      loss_ = "a face names a vertex that the file does not have";
    if (text.contains("Unable to find geometry") || text.contains("Unable to resolve reference"))
      loss_ = "it places a part that it does not hold";
  }

 private:
  std::string& loss_;
};

const aiScene& importScene(Assimp::Importer& importer, const PluginRequest& request,
                           const SceneFile& file) {
  std::string loss;
  Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)
      ->attachStream(new LossWatch(loss), Assimp::Logger::Warn | Assimp::Logger::Err);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const std::string_view bytes = file.rewritten.empty() ? request.bytes : file.rewritten;
  const std::string format = file.rewritten.empty() ? request.extension.substr(1) : "gltf";
  const aiScene* scene =
      file.rewritten.empty() && !request.options.is_alone
          ? importer.ReadFile(request.path.string(), aiProcess_ValidateDataStructure)
          : importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_ValidateDataStructure,
                                        format.c_str());
  Assimp::DefaultLogger::kill();
  if (!loss.empty())
    throw InputError(loss);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    std::string cause = importer.GetErrorString();
    std::ranges::replace(cause, '\n', ' ');
    throw InputError("it is damaged or cut short: " + cause);
  }
  return *scene;
}

struct PlacedMesh {
  const aiMesh* mesh;
  Eigen::Matrix4d file_from_mesh;
};

// Assimp's own flattening works in floats, and would allocate before the limits are checked.
std::vector<PlacedMesh> placeMeshes(const aiScene& scene, bool has_added_root) {
  std::vector<PlacedMesh> placed;
  std::vector<std::pair<const aiNode*, Eigen::Matrix4d>> nodes{
      {scene.mRootNode, Eigen::Matrix4d::Identity()}};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const aiNode& node = *nodes[i].first;
    Eigen::Matrix4d transform = nodes[i].second;
    if (i > 0 || !has_added_root)
      transform *=
          Eigen::Matrix<ai_real, 4, 4, Eigen::RowMajor>(node.mTransformation[0]).cast<double>();
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
      placed.push_back({scene.mMeshes[mesh], transform});
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
      nodes.emplace_back(child, transform);
  }
  return placed;
}

Shape joinMeshes(const std::vector<PlacedMesh>& placed, ShapeBuilder builder) {
  std::uint64_t points = 0;
  std::uint64_t faces = 0;
  for (const auto& [mesh, transform] : placed) {
    points += mesh->mNumVertices;
    faces += (mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) != 0 ? mesh->mNumFaces : 0;
  }
  builder.expect(points, faces, points + faces);
  for (const auto& [mesh, transform] : placed) {
    const auto first = static_cast<double>(builder.pointCount());
    for (const aiVector3D& v : std::span(mesh->mVertices, mesh->mNumVertices))
      builder.addPoint((transform * Eigen::Vector4d(v.x, v.y, v.z, 1)).head<3>());
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      for (const unsigned corner : std::span(face.mIndices, face.mNumIndices))
        builder.addCorner(first + corner);
      builder.endFace();
    }
  }
  return builder.finish();
}

// The meshes are those that were joined into the shape.
void addColors(const aiScene& scene, const std::vector<PlacedMesh>& placed, Shape& shape) {
  Texturing texturing;
  std::uint32_t first = 0;
  std::size_t triangles = 0;
  for (const auto& [mesh, transform] : placed) {
    for (unsigned i = 0; mesh->HasVertexColors(0) && i < mesh->mNumVertices; ++i)
      shape.colors.push_back(roundColor(255 * displayed(mesh->mColors[0][i])));
    const unsigned channel = textureChannelOf(*scene.mMaterials[mesh->mMaterialIndex]);
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      texturing.beginFace(triangles, mesh->mMaterialIndex);
      triangles += std::max(face.mNumIndices, 2U) - 2;
      for (const unsigned corner :
           std::span(face.mIndices, mesh->HasTextureCoords(channel) ? face.mNumIndices : 0)) {
        const aiVector3D& place = mesh->mTextureCoords[channel][corner];
        texturing.addCorner(first + corner, {place.x, place.y});
      }
    }
    first += mesh->mNumVertices;
  }
  if (!shape.hasColors())
    shape.colors = {};
  texturing.apply([&](std::size_t i) { return materialOf(scene, *scene.mMaterials[i]); }, shape);
}

}  // namespace

void refuseNesting() {
  throw InputError(std::format(
      "its nodes are nested more than the limit of {} deep, or in a loop; export it flattened",
      kDeepestNesting));
}

void refuseFeature(std::string_view feature) {
  throw InputError(std::format("it uses {}, which cannot be read; export it without", feature));
}

std::vector<ShapePart> answer(const PluginRequest& request) {
  const bool is_collada = request.extension == ".dae";
  const SceneFile file = is_collada                    ? inspectCollada(request)
                         : request.extension == ".3mf" ? inspect3mf(request)
                                                       : inspectGltf(request);
  ShapeBuilder builder(request.options);
  if (is_collada)  // Assimp gives each of its corners a vertex.
    builder.limitOnlyTriangles();
  Assimp::Importer importer;
  const aiScene& scene = importScene(importer, request, file);
  const std::vector<PlacedMesh> placed = placeMeshes(scene, file.has_added_root);
  Shape shape = joinMeshes(placed, std::move(builder));
  // Quantized texture coordinates are not read, and the other formats' colours are a designer's.
  if (request.extension.starts_with(".gl") && file.rewritten.empty())
    addColors(scene, placed, shape);
  shape.unit = file.unit;
  return {{"", std::move(shape)}};
}

}  // namespace shapeseek::io
