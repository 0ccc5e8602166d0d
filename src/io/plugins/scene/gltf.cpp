// What glTF 2.0's JSON says, against what Assimp reads rightly.

#include <shapeseek/common/error.h>
#include <shapeseek/io/file.h>

#include <boost/beast/core/detail/base64.hpp>
#include <nlohmann/json.hpp>

#include <charconv>
#include <format>
#include <regex>
#include <set>

#include "io/binary.h"
#include "io/plugins/scene/formats.h"
#include "io/shape_builder.h"

namespace shapeseek::io {
namespace {

using Json = nlohmann::json;
namespace base64 = boost::beast::detail::base64;

constexpr int kGltfFloat = 5126;

// A missing array is an empty one.
const Json& itemsOf(const Json& object, const char* key) {
  static const Json none = Json::array();
  return object.contains(key) ? object[key] : none;
}

struct GlbChunks {
  std::string_view json;
  std::string_view binary;
};

// Each chunk of a GLB file begins with its length and its type.
GlbChunks chunksOf(std::string_view bytes) {
  if (!bytes.starts_with("glTF"))
    return {bytes, {}};
  std::array<std::string_view, 2> chunks;
  bytes.remove_prefix(std::min(12UZ, bytes.size()));
  for (std::string_view& chunk : chunks) {
    if (bytes.size() >= 8) {
      chunk = bytes.substr(8, load<std::uint32_t>(bytes.data()));
      bytes.remove_prefix(8 + chunk.size());
    }
  }
  return {chunks[0], chunks[1]};
}

void checkFeatures(const Json& file) {
  const std::regex harmless(
      "KHR_(mesh_quantization|draco_mesh_compression)|.*_(materials|texture|lights|techniques)_.*");
  for (const std::string name : itemsOf(file, "extensionsRequired")) {
    if (!std::regex_match(name, harmless))
      refuseFeature(name);
  }
  const auto check_weights = [](const Json& owner) {
    for (const double weight : itemsOf(owner, "weights")) {
      if (weight != 0)
        refuseFeature("morph targets");
    }
  };
  for (const Json& node : itemsOf(file, "nodes")) {
    if (itemsOf(node, "extensions").contains("EXT_mesh_gpu_instancing"))
      refuseFeature("EXT_mesh_gpu_instancing");
    if (node.contains("skin"))
      refuseFeature("skins");
    check_weights(node);
  }
  std::ranges::for_each(itemsOf(file, "meshes"), check_weights);
}

// The nodes must form trees.
void checkNesting(const Json& nodes) {
  std::vector<std::optional<std::size_t>> parents(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const std::size_t child : itemsOf(nodes[i], "children")) {
      if (child >= nodes.size() || std::exchange(parents[child], i))
        throw InputError("it is damaged: a node is missing, or has two parents");
    }
  }
  for (std::optional<std::size_t> above : parents) {
    for (std::size_t depth = 0; above; above = parents[*above]) {
      if (++depth > kDeepestNesting)
        refuseNesting();
    }
  }
}

// Checks the limits, and returns the accessors of positions.
std::set<std::size_t> surveyMeshes(const Json& file, const ReadOptions& limits) {
  constexpr int kTriangles = 4;                 // The modes above it are strips and fans.
  constexpr std::uint64_t kHuge = 1ULL << 40U;  // So that no sum wraps around.
  const auto count = [&](std::size_t accessor) -> std::uint64_t {
    return file.at("accessors").at(accessor).at("count");
  };
  std::set<std::size_t> accessors;
  std::uint64_t points = 0;
  std::uint64_t faces = 0;
  for (const Json& mesh : itemsOf(file, "meshes")) {
    for (const Json& part : mesh.at("primitives")) {
      if (!part.at("attributes").contains("POSITION"))
        continue;
      const std::size_t positions = part["attributes"]["POSITION"];
      const std::uint64_t corners = count(part.value("indices", positions));
      const int mode = part.value("mode", kTriangles);
      points += std::min(count(positions), kHuge);
      if (mode >= kTriangles && corners >= 3)
        faces += std::min(mode == kTriangles ? corners / 3 : corners - 2, kHuge);
      accessors.insert(positions);
    }
  }
  ShapeBuilder::checkLimits(points, faces, limits);
  return accessors;
}

std::string bytesOf(const Json& buffer, std::string_view binary_chunk) {
  if (!buffer.contains("uri"))
    return std::string(binary_chunk);
  const std::string uri = buffer["uri"];
  if (!uri.starts_with("data:"))
    return std::string(FileBytes(pathOfUri(uri)).view());
  const std::string_view digits = std::string_view(uri).substr(uri.find(',') + 1);
  std::string bytes(digits.size(), 0);
  bytes.resize(base64::decode(bytes.data(), digits.data(), digits.size()).first);
  return bytes;
}

Json embedded(std::string_view bytes) {
  std::string digits(base64::encoded_size(bytes.size()), 0);
  base64::encode(digits.data(), bytes.data(), bytes.size());
  return {{"byteLength", bytes.size()}, {"uri", "data:application/octet-stream;base64," + digits}};
}

// KHR_mesh_quantization. Appends the accessor's positions to `floats`.
void dequantize(const Json& accessor, const Json& file, const std::vector<std::string>& buffers,
                std::vector<float>& floats) {
  constexpr int kFirstType = 5120;
  constexpr std::array kTypes{Scalar::kI8, Scalar::kU8, Scalar::kI16, Scalar::kU16};
  constexpr std::array kLargest{127., 255., 32767., 65535.};
  const std::size_t kind = accessor.at("componentType").get<int>() - kFirstType;
  if (kind >= kTypes.size() || accessor.contains("sparse") || !accessor.contains("bufferView"))
    refuseFeature("quantized positions that are sparse, compressed or of 32 bits");
  const Json& view = file.at("bufferViews").at(accessor["bufferView"].get<std::size_t>());
  const std::size_t size = sizeOf(kTypes[kind]);
  const std::size_t stride = std::min(view.value("byteStride", 3 * size), 252UZ);
  const std::size_t count = accessor.at("count");
  const std::string_view bytes = std::string_view(buffers.at(view.at("buffer")))
                                     .substr(view.value("byteOffset", 0UZ), view.at("byteLength"))
                                     .substr(accessor.value("byteOffset", 0UZ));
  if (count == 0 || (count - 1) * stride + 3 * size > bytes.size())
    throw InputError("it is damaged or cut short: its positions end beyond their buffer");
  const bool is_normalized = accessor.value("normalized", false);
  for (std::size_t i = 0; i < 3 * count; ++i) {
    const double value = loadScalar(kTypes[kind], &bytes[i / 3 * stride + i % 3 * size]);
    floats.push_back(is_normalized ? std::max(value / kLargest[kind], -1.) : value);
  }
}

// The file with its positions as floats, since Assimp takes their bytes for floats in any case.
std::string withFloatPositions(Json file, const std::set<std::size_t>& quantized,
                               std::string_view binary_chunk) {
  std::vector<std::string> buffers;
  for (Json& buffer : file.at("buffers"))
    buffer = embedded(buffers.emplace_back(bytesOf(buffer, binary_chunk)));
  std::vector<float> floats;
  for (const std::size_t i : quantized) {
    Json& accessor = file["accessors"][i];
    const std::size_t offset = floats.size() * sizeof(float);
    dequantize(accessor, file, buffers, floats);
    accessor = {{"bufferView", file["bufferViews"].size()},
                {"componentType", kGltfFloat},
                {"count", accessor["count"]},
                {"type", "VEC3"}};
    file["bufferViews"].push_back({{"buffer", buffers.size()},
                                   {"byteOffset", offset},
                                   {"byteLength", floats.size() * sizeof(float) - offset}});
  }
  file["buffers"].push_back(
      embedded({reinterpret_cast<const char*>(floats.data()), floats.size() * sizeof(float)}));
  for (Json& mesh : file["meshes"]) {  // The other attributes are quantized too, and not needed.
    for (Json& part : mesh["primitives"]) {
      if (Json& attributes = part["attributes"]; attributes.contains("POSITION"))
        attributes = {{"POSITION", attributes["POSITION"]}};
    }
  }
  return file.dump();
}

}  // namespace

std::string pathOfUri(std::string uri) {
  for (std::size_t at = uri.find('%'); at != std::string::npos && at + 2 < uri.size();
       at = uri.find('%', at + 1)) {
    unsigned char byte = 0;
    if (const char* end = &uri[at + 3]; std::from_chars(&uri[at + 1], end, byte, 16).ptr == end)
      uri.replace(at, 3, 1, static_cast<char>(byte));
  }
  return uri;
}

SceneFile inspectGltf(const PluginRequest& request) try {
  const GlbChunks chunks = chunksOf(request.bytes);
  const Json file = Json::parse(chunks.json, nullptr, false);
  if (!file.is_object() || !itemsOf(file, "nodes").is_array() ||
      !itemsOf(file, "meshes").is_array())
    return {1};  // It is of version 1, or Assimp will say what is wrong.
  checkFeatures(file);
  for (const Json& buffer : itemsOf(file, "buffers")) {
    if (request.options.is_alone && !buffer.value("uri", "data:").starts_with("data:"))
      throw InputError("it keeps its geometry in another file; export it as one GLB file");
  }
  checkNesting(itemsOf(file, "nodes"));
  std::set<std::size_t> quantized = surveyMeshes(file, request.options);
  std::erase_if(quantized, [&](std::size_t i) {
    return file["accessors"][i].at("componentType") == kGltfFloat;
  });
  return {1, quantized.empty() ? "" : withFloatPositions(file, quantized, chunks.binary)};
} catch (const Json::exception& error) {
  throw InputError(std::format("it is damaged: {}", error.what()));
} catch (const std::out_of_range&) {
  throw InputError("it is damaged or cut short: it names data that it does not have");
}

}  // namespace shapeseek::io
