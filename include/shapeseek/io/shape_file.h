#pragma once

#include <shapeseek/common/shape.h>

#include <filesystem>
#include <string>

namespace shapeseek {

/** \brief How much a file may hold. A larger one is refused before memory is set aside for it. */
struct ReadOptions {
  std::size_t max_points = 20'000'000;     ///< Points or vertices.
  std::size_t max_triangles = 10'000'000;  ///< After splitting polygons.
  /** \brief Where the materials and textures of a PLY or OBJ file are, if not beside it. */
  std::filesystem::path folder = {};
  /** \brief Opens no other file, whatever this one names. Textures are then left out, and a file
   * whose geometry is elsewhere is refused. */
  bool is_alone = false;
};

/** \brief Reads a mesh or a cloud in the format that its extension names, in any letter case: ply,
 * pcd, off, obj, stl, gltf, glb, dae, 3mf, step, stp, iges, igs, brep, xyz, pts, csv, txt, asc,
 * tsv, or a point map as npy, tif or tiff.
 *
 * Nothing is cleaned: points keep their order, and those that are not finite stay.
 * \throws InputError whose message starts with the path, if the file cannot be read rightly.
 */
Shape readShape(const std::filesystem::path& path, const ReadOptions& options = {});

/** \brief One part of an assembly. */
struct ShapePart {
  std::string name;  ///< Unique in its file; empty if the file holds a single part.
  Shape shape;       ///< In the part's own coordinates.
};

/** \brief Each different part of a STEP assembly, once. Any other file is a single part. */
std::vector<ShapePart> readParts(const std::filesystem::path& path,
                                 const ReadOptions& options = {});

/** \brief Whether a file found in a folder is meant as a shape. The extension decides, except that
 * a txt, csv, tsv or asc file must begin with coordinates, which notes and labels do not. Images
 * and arrays are none. */
bool isShapeFile(const std::filesystem::path& path);

/** \brief What writeShape() writes beside the geometry, and how. */
struct WriteOptions {
  std::vector<Color>
      colors;          ///< One for each point, in place of the shape's own. STL cannot hold them.
  bool ascii = false;  ///< Text, where the format has a choice.

  /** \brief A number for each point. */
  struct Field {
    std::string name;           ///< One word.
    std::vector<float> values;  ///< None if there is no field.
  };

  Field field = {};  ///< Only PLY holds it.
};

/** \brief Writes a ply, pcd, off, obj, stl, xyz, csv or txt file, whole or not at all.
 *
 * Formats without faces get a mesh's vertices. Coordinates are floats unless the shape lies so far
 * from zero that it needs doubles.
 * \throws UsageError for another extension, Error if the file cannot be written.
 */
void writeShape(const std::filesystem::path& path, const Shape& shape,
                const WriteOptions& options = {});

/** \brief The bytes that writeShape() would write to a file with this extension, such as ".ply". */
std::string encodeShape(std::string_view extension, const Shape& shape,
                        const WriteOptions& options = {});

}  // namespace shapeseek
