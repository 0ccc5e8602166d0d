#pragma once

#include "report/pictures.h"

namespace shapeseek::html {

// What a 3D view shows. All is in the scan's coordinates. web/src/viewer/ draws it.
struct View3d {
  // A place with a label. A button whose `data-mark` is its position leads to it.
  struct Mark {
    std::string label;
    Eigen::Vector3d place;
    double size;                               // Of what is to be seen there.
    std::optional<Eigen::Vector3f> side = {};  // From which to look.
  };

  Attitude attitude = Attitude::Identity();
  const Shape* scan = nullptr;
  std::vector<Shape> models = {};
  // In a scene the models are the objects, each with the mark of its position. Otherwise the scan
  // is coloured by its signed distance from the first model.
  bool is_scene = false;
  const std::vector<float>* distances = nullptr;  // Of the scan's points, if they are known.
  double tolerance = 0;                           // Distances within it have no colour.
  double range = 0;                               // Those beyond it have the strongest.
  Shape highlights = {};                          // Points that stand out.
  std::vector<Mark> marks = {};
};

// The element, in about so many bytes.
std::string viewMarkup(const View3d& view, std::size_t bytes);

}  // namespace shapeseek::html
