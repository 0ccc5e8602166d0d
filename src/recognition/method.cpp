#include <fmt/format.h>
#include <shapeseek/common/error.h>
#include <shapeseek/recognition/method.h>
#include <shapeseek/recognition/paper_methods.h>

namespace shapeseek {

std::string Method::recipe() const {
  if (channels.empty())
    throw UsageError("a method needs at least one channel");
  std::string text = fmt::format("surface(points={},seed={})", surface.points, surface.seed);
  for (const Channel& channel : channels) {
    if (!channel.describer || !channel.encoding || !channel.indexing)
      throw UsageError("each channel of a method needs a describer, an encoding and an indexing");
    if (channel.encoding->isSigned() && !channel.indexing->takesSigned()) {
      throw UsageError(fmt::format(
          "{} compares frequencies, but the codes of {} are signed, so a distance such as "
          "Kullback-Leibler's is not defined for them",
          channel.indexing->name(), channel.encoding->name()));
    }
    text += fmt::format("; {} > {} > {}", channel.describer->name(), channel.encoding->name(),
                        channel.indexing->name());
    if (channel.partial_describer)
      text += ", partial queries by " + channel.partial_describer->name();
  }
  return keeps_features ? text + "; features/1" : text;
}

Method makeMethod(std::string_view name) {
  return paperMethod(name == "default" ? "li-godil" : name);
}

}  // namespace shapeseek
