#include <fmt/format.h>
#include <shapeseek/common/error.h>
#include <shapeseek/encoding/bag_of_words.h>
#include <shapeseek/features/spin_image.h>
#include <shapeseek/recognition/paper_methods.h>
#include <shapeseek/shortlist/histogram_index.h>

namespace shapeseek {

Method paperMethod(std::string_view name) {
  if (name != "li-godil")
    throw UsageError(fmt::format("there is no method '{}'", name));
  SpinImageOptions spin;
  spin.square_root = true;
  Method method;
  method.name = name;
  method.channels = {{std::make_shared<SpinImageDescriber>(spin),
                      std::make_shared<BagOfWordsEncoding>(BagOfWordsOptions{1500, 0, 3}),
                      std::make_shared<HistogramIndexing>()}};
  return method;
}

}  // namespace shapeseek
