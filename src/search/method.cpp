#include <shapeseek/common/error.h>
#include <shapeseek/encoding/residual_encoding.h>
#include <shapeseek/expansion/diffusion.h>
#include <shapeseek/features/pair_histogram.h>
#include <shapeseek/features/view_gradients.h>
#include <shapeseek/search/method.h>
#include <shapeseek/search/paper_methods.h>
#include <shapeseek/shortlist/cosine_index.h>
#include <shapeseek/verification/view_verifier.h>
#include <format>

namespace shapeseek {
namespace {

Method defaultMethod() {
  const auto cosine = std::make_shared<CosineIndexing>();

  // Local form, which survives bending. Its reach follows from the whole area, which a partial
  // query does not show.
  Channel pairs;
  pairs.describer = std::make_shared<PairHistogramDescriber>();
  pairs.encoding = std::make_shared<ResidualEncoding>(ResidualOptions{64, 32});
  pairs.indexing = cosine;
  pairs.weight = 0.4F;
  pairs.partial_weight = 0;

  // Outline and relief, which tell rigid kinds apart.
  ViewGradientOptions from_sensor;
  from_sensor.follows_sensor = true;
  from_sensor.keypoints /= 2;  // A scan has less to describe.
  Channel views;
  views.describer = std::make_shared<ViewGradientDescriber>();
  views.partial_describer = std::make_shared<ViewGradientDescriber>(from_sensor);
  views.encoding = std::make_shared<ResidualEncoding>(ResidualOptions{256, 32});
  views.indexing = cosine;
  views.weight = 0.6F;

  // The same features, side by side: a scan is like a model if it is like one of its sides.
  Channel sides = views;
  sides.encoding = std::make_shared<ResidualEncoding>(ResidualOptions{32, 24, true});

  Method method;
  method.name = "default";
  method.surface.points = 2000;
  method.channels = {pairs, views};
  method.verifier_channel = sides;
  method.verifier = std::make_shared<ViewVerifier>();
  method.expansion = std::make_shared<DiffusionExpansion>();
  method.balances_channels = true;
  method.fewest_training_models = 24;
  return method;
}

}  // namespace

std::vector<Channel> Method::storedChannels() const {
  std::vector<Channel> stored = channels;
  if (verifier_channel)
    stored.push_back(*verifier_channel);
  return stored;
}

std::string Method::recipe() const {
  if (channels.empty())
    throw UsageError("a method needs at least one channel");
  std::string text = std::format("surface(points={},seed={})", surface.points, surface.seed);
  for (const Channel& channel : storedChannels()) {
    if (!channel.describer || !channel.encoding || !channel.indexing)
      throw UsageError("each channel of a method needs a describer, an encoding and an indexing");
    if (channel.encoding->isSigned() && !channel.indexing->takesSigned()) {
      throw UsageError(std::format(
          "{} compares frequencies, but the codes of {} are signed, so a distance such as "
          "Kullback-Leibler's is not defined for them",
          channel.indexing->name(), channel.encoding->name()));
    }
    text += std::format("; {} > {} > {}", channel.describer->name(), channel.encoding->name(),
                        channel.indexing->name());
    if (channel.partial_describer)
      text += ", partial queries by " + channel.partial_describer->name();
  }
  if (verifier_channel)
    text += ", for the verifier";
  if (fewest_training_models > 0)
    text += std::format("; stock-shapes/1({})", fewest_training_models);
  return keeps_features ? text + "; features/1" : text;
}

Method makeMethod(std::string_view name) {
  return name == "default" ? defaultMethod() : paperMethod(name);
}

}  // namespace shapeseek
