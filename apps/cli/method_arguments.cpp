#include "method_arguments.h"

#include <shapeseek/common/error.h>
#include <shapeseek/search/paper_methods.h>

#include <format>

namespace shapeseek::cli {

void MethodArguments::declare(Parser& parser, const std::string& help) {
  parser.option("--method", "default|li-godil|knopp", name_, help);
  for (const PaperSetting& setting : paperSettings()) {
    const std::string name(setting.name);
    parser.option(
        "--" + name, std::string(setting.values),
        "Papers' methods: " + std::string(setting.meaning),
        [this, name](const std::string& text) { settings_ += std::format(" {}={}", name, text); });
  }
}

std::optional<Method> MethodArguments::method() const {
  if (!settings_.empty() && name_.value_or("default") == "default") {
    throw UsageError("--" + settings_.substr(1, settings_.find('=') - 1) +
                     " needs --method li-godil or --method knopp");
  }
  return name_ ? std::optional(makeMethod(*name_ + settings_)) : std::nullopt;
}

void declareCascade(Parser& parser, SearchOptions& options) {
  parser.option("--verify", "none|wn|wn-global|w2|krn",
                "Verify the first results so, in place of the method's way",
                [&options](const std::string& name) { options.verifier = verifierNamed(name); });
  parser.option("--expand", "none|ae|aeneg|pc", "Expand the query so, in place of the method's way",
                [&options](const std::string& name) { options.expansion = expansionNamed(name); });
  parser.option("--distance", "l1|l2|cosine|kl", "How the papers' methods compare signatures",
                [&options](const std::string& name) { options.distance = distanceNamed(name); });
}

}  // namespace shapeseek::cli
