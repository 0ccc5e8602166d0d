#pragma once

// Outcomes as the messages of either ROS.

#include "node_logic.h"

namespace shapeseek::node {

template <typename Xyz>
void setXyz(Xyz& message, const Eigen::Vector3d& value) {
  message.x = value.x();
  message.y = value.y();
  message.z = value.z();
}

template <typename Xyz, typename Quaternion>
void setPose(Xyz& position, Quaternion& orientation, const Pose& pose) {
  const Eigen::Quaterniond rotation = Eigen::Quaterniond(pose.linear()).normalized();
  setXyz(position, pose.translation());
  setXyz(orientation, rotation.vec());
  orientation.w = rotation.w();
}

// The centre and the sides of the model's box, in the input's frame.
inline std::pair<Pose, Eigen::Vector3d> placedBox(const Sighting& sighting) {
  const Eigen::AlignedBox3d box = boundingBox(sighting.model);
  Pose centre = *sighting.best.scan_from_model;
  centre.translate(sighting.best.scale * box.center());
  return {centre, sighting.best.scale * box.sizes()};
}

// Fills RecognizedObjects, or the response of Identify.
template <typename Message>
void fillObjects(const Outcome& outcome, Message& message) {
  message.error = outcome.error;
  message.reason = outcome.reason;
  for (const Sighting& sighting : outcome.sightings) {
    const Detection& best = sighting.best;
    auto& object = message.objects.emplace_back();
    object.model = best.model;
    object.id = best.id.value_or(0);
    for (const auto& [key, value] : best.metadata)
      object.metadata.emplace_back(key).append("=").append(value);
    object.score = best.score;
    object.probability = best.probability;
    setPose(object.pose.position, object.pose.orientation, *best.scan_from_model);
    object.scale = best.scale;
    object.ambiguous = sighting.is_ambiguous;
    for (const Recognition& rival : best.rivals)
      object.rivals.push_back(rival.model);
    object.indices = best.indices;
    object.visible = best.visible;
    object.covered_by.assign(best.covered_by.begin(), best.covered_by.end());
    std::copy(best.covariance.begin(), best.covariance.end(), object.covariance.begin());
    object.explained = best.evidence.explained;
    object.residual = best.evidence.residual;
    object.noise = best.evidence.noise;
    object.seen = best.evidence.seen;
    object.violated = best.evidence.violated;
  }
}

// That of an input's outputs.
template <typename Header>
Header outputHeader(Header header, const Parameters& parameters) {
  if (!parameters.target_frame.empty())
    header.frame_id = parameters.target_frame;
  return header;
}

template <typename TFMessage, typename Header>
TFMessage transformsOf(const Outcome& outcome, const Header& header) {
  TFMessage message;
  for (const Sighting& sighting : outcome.sightings) {
    if (sighting.frame.empty() || header.frame_id.empty())
      continue;
    auto& stamped = message.transforms.emplace_back();
    stamped.header = header;
    stamped.child_frame_id = sighting.frame;
    setPose(stamped.transform.translation, stamped.transform.rotation,
            *sighting.best.scan_from_model);
  }
  return message;
}

// RViz draws in floats, so the points are given from the centre of their box.
template <typename Marker>
void drawModel(const Sighting& sighting, Marker& marker) {
  constexpr double kPointSize = 0.002;
  const Shape& model = sighting.model;
  const Eigen::Vector3d centre = boundingBox(model).center();
  const auto add = [&](std::size_t i) {
    setXyz(marker.points.emplace_back(), sighting.best.scale * (model.position(i) - centre));
  };
  marker.ns = "models";
  marker.type = model.isMesh() ? int{Marker::TRIANGLE_LIST} : int{Marker::POINTS};
  setXyz(marker.scale, Eigen::Vector3d::Constant(model.isMesh() ? 1 : kPointSize));
  for (const Triangle& triangle : model.triangles)
    std::for_each(triangle.begin(), triangle.end(), add);
  for (std::size_t i = 0; !model.isMesh() && i < model.points.size(); ++i)
    add(i);
}

// Clears the last frame's markers, then shows each model and its name: green, or amber if in doubt.
template <typename MarkerArray, typename Header>
MarkerArray markersOf(const Outcome& outcome, const Header& header) {
  MarkerArray message;
  using Marker = typename decltype(message.markers)::value_type;
  Marker marker;
  marker.header = header;
  message.markers.emplace_back(marker).action = Marker::DELETEALL;
  for (const Sighting& sighting : outcome.sightings) {
    const auto [centre, sides] = placedBox(sighting);
    setPose(marker.pose.position, marker.pose.orientation, centre);
    marker.color.r = sighting.is_ambiguous ? 1 : 0.2F;
    marker.color.g = marker.color.a = 0.8F;
    drawModel(sighting, message.markers.emplace_back(marker));

    Marker& label = message.markers.emplace_back(marker);
    label.ns = "names";
    label.type = Marker::TEXT_VIEW_FACING;
    label.text = sighting.best.model;
    label.scale.z = sides.norm() / 6;
    label.color.r = label.color.g = label.color.b = label.color.a = 1;
    ++marker.id;
  }
  return message;
}

}  // namespace shapeseek::node
