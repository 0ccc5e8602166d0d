// What the XML of Collada 1.4 and 1.5 and of 3MF's core says, against what Assimp reads rightly.

#include <shapeseek/common/error.h>

#include <zip.h>
#include <pugixml.hpp>

#include <format>
#include <functional>
#include <map>

#include "io/plugins/scene/formats.h"
#include "io/shape_builder.h"
#include "io/text.h"

namespace shapeseek::io {
namespace {

void parseXml(std::string_view bytes, pugi::xml_document& document) {
  if (const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
      !result)
    throw InputError(std::format("it is damaged or cut short: {}", result.description()));
}

// Counts what a scene holds once every reference in it is followed, without following any twice. A
// few lines can place billions of copies.
class PlacementCount {
 public:
  // The id of the element that an element places, if any.
  using Reference = std::function<std::string(pugi::xml_node)>;
  using Triangles = std::function<double(pugi::xml_node)>;

  PlacementCount(const pugi::xpath_node_set& placeable, Reference reference, Triangles triangles)
      : reference_(std::move(reference)), triangles_(std::move(triangles)) {
    for (const pugi::xpath_node& found : placeable)
      by_id_[found.node().attribute("id").value()] = found.node();
  }

  void check(pugi::xml_node scene, const ReadOptions& limits) {
    const Eigen::Array2d counts = countIn(scene, 0);
    constexpr double kMostPlacements = 1e6;
    if (counts[1] > kMostPlacements)
      throw InputError(
          std::format("it places more than the limit of {:.0f} parts", kMostPlacements));
    ShapeBuilder::checkLimits(0, static_cast<std::uint64_t>(std::min(counts[0], 1e18)), limits);
  }

 private:
  // Triangles, and placements.
  Eigen::Array2d countIn(pugi::xml_node element, std::size_t depth) {
    if (depth > kDeepestNesting)
      refuseNesting();
    Eigen::Array2d counts(triangles_(element), 0);
    for (const pugi::xml_node child : element.children())
      counts += countIn(child, depth + 1);
    if (const std::string id = reference_(element); !id.empty()) {
      if (!by_id_.contains(id))
        throw InputError(std::format("it places the part {}, which it does not hold", excerpt(id)));
      if (!known_.contains(id)) {
        const Eigen::Array2d of_part = countIn(by_id_[id], depth + 1);
        known_[id] = of_part;
      }
      counts += known_[id] + Eigen::Array2d(0, 1);
    }
    return counts;
  }

  Reference reference_;
  Triangles triangles_;
  std::map<std::string, pugi::xml_node> by_id_;
  std::map<std::string, Eigen::Array2d> known_;
};

std::string unzipped(zip_t* archive, std::string_view name, std::uint64_t most_bytes) {
  const std::string entry(name.substr(name.starts_with('/') ? 1 : 0));
  zip_stat_t facts;
  if (zip_stat(archive, entry.c_str(), ZIP_FL_NOCASE, &facts) != 0)
    throw InputError("this is no 3MF file: it lacks " + excerpt(name));
  if (facts.size > most_bytes)
    throw InputError("it unpacks to more than the limits allow; raise them (--max-triangles)");
  std::string bytes(facts.size, 0);
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(archive, facts.index, 0), zip_fclose);
  if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
    throw InputError("it is damaged: it cannot be unpacked");
  return bytes;
}

void parse3mfModel(const PluginRequest& request, pugi::xml_document& model) {
  constexpr double kMostBytesEach = 150;  // Of a vertex's or a triangle's XML.
  const auto most_bytes = static_cast<std::uint64_t>(std::min(
      1e6 + kMostBytesEach * (1. * request.options.max_points + 1. * request.options.max_triangles),
      1e18));
  zip_source_t* source =
      zip_source_buffer_create(request.bytes.data(), request.bytes.size(), 0, nullptr);
  const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
      zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
  if (!archive)
    throw InputError("this is no 3MF file, or it is cut short: it is no whole ZIP archive");
  pugi::xml_document relations;
  parseXml(unzipped(archive.get(), "_rels/.rels", most_bytes), relations);
  const pugi::xpath_node target =
      relations.select_node("/*/*[contains(@Type, '/3dmodel')]/@Target");
  parseXml(unzipped(archive.get(), target.attribute().value(), most_bytes), model);
}

}  // namespace

SceneFile inspectCollada(const PluginRequest& request) {
  pugi::xml_document document;
  parseXml(request.bytes, document);
  const pugi::xml_node root = document.child("COLLADA");
  if (!root)
    throw InputError("this is no Collada file: it has no COLLADA element");
  const auto reference = [](pugi::xml_node element) -> std::string {
    const std::string_view name = element.name();
    if (name == "instance_controller")
      refuseFeature("skins or morph targets");
    if (name != "instance_visual_scene" && name != "instance_node" && name != "instance_geometry")
      return {};
    const std::string_view url = element.attribute("url").value();
    return std::string(url.substr(url.starts_with('#') ? 1 : 0));
  };
  const auto triangles = [](pugi::xml_node element) {
    const std::string_view name = element.name();
    const bool has_faces = name == "triangles" || name == "polylist" || name == "polygons";
    return has_faces ? static_cast<double>(element.attribute("count").as_ullong()) : 0;
  };
  PlacementCount(root.select_nodes("*/*[@id] | .//node[@id]"), reference, triangles)
      .check(root.child("scene"), request.options);

  const std::optional<double> unit =
      parseNumber(trimmed(root.child("asset").child("unit").attribute("meter").as_string("1")));
  if (!unit || !std::isnormal(*unit) || *unit < 0)
    throw InputError("its unit is no positive number of metres");
  return {.unit = *unit, .has_added_root = true};
}

SceneFile inspect3mf(const PluginRequest& request) {
  pugi::xml_document document;
  parse3mfModel(request, document);
  const pugi::xml_node model = document.child("model");
  const auto reference = [](pugi::xml_node element) -> std::string {
    if (std::string_view(element.name()) == "item" ||
        std::string_view(element.name()) == "component") {
      if (element.select_node("@*[local-name() = 'path']"))
        refuseFeature("the production extension's parts in other files");
      return element.attribute("objectid").value();
    }
    if (std::string_view(element.name()).ends_with(":beamlattice"))
      refuseFeature("beam lattices");
    return {};
  };
  const auto triangles = [](pugi::xml_node element) {
    return std::string_view(element.name()) == "triangle" ? 1. : 0.;
  };
  PlacementCount(model.select_nodes("resources/object"), reference, triangles)
      .check(model.child("build"), request.options);

  const std::map<std::string_view, double> units{{"micron", 1e-6},     {"millimeter", 1e-3},
                                                 {"centimeter", 1e-2}, {"inch", 0.0254},
                                                 {"foot", 0.3048},     {"meter", 1}};
  const std::string_view name = model.attribute("unit").as_string("millimeter");
  if (!units.contains(name))
    throw InputError(excerpt(name) + " is not a unit of 3MF");
  return {units.at(name)};
}

}  // namespace shapeseek::io
