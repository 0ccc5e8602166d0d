#include "evaluation.h"
#include "label_arguments.h"

#include <shapeseek/io/file.h>
#include <shapeseek/io/label_file.h>
#include <shapeseek/io/shape_file.h>
#include <shapeseek/report/classification_report.h>
#include <shapeseek/report/retrieval_report.h>
#include <shapeseek/search/paper_methods.h>

#include <format>
#include <sstream>

namespace shapeseek::cli {
namespace {

// Each variant with each of the listed names, which `stage` takes by `named`.
template <typename Stage, typename Named>
void multiplyVariants(std::vector<SearchVariant>& variants, const std::string& flag,
                      const std::optional<std::string>& list, Stage SearchVariant::* stage,
                      const Named& named) {
  if (!list)
    return;
  std::vector<std::pair<std::string, Stage>> choices;
  std::istringstream names(*list + ',');
  for (std::string name; std::getline(names >> std::ws, name, ',');)
    choices.emplace_back(std::format("{}={}", flag, name), named(name));
  std::vector<SearchVariant> product;
  for (const SearchVariant& variant : variants) {
    for (const auto& [name, choice] : choices) {
      product.push_back(variant);
      product.back().name += (variant.name.empty() ? "" : " ") + name;
      product.back().*stage = choice;
    }
  }
  variants = std::move(product);
}

class LabelEvaluation : public Evaluation {
 public:
  void declare(Parser& parser) override {
    labels_.declare(parser);
    parser.option(
        "--queries", "CSV", queries_,
        "Scans to ask with, not the stored models: columns 'scan', and 'class' or 'model'");
    parser.flag("--sixths", sixths_, "Ask with a sixth of each model, around a random point");
    parser.flag("--outer-sixths", outer_sixths_, "Ask with the sixth farthest from its centre");
    parser.flag("--classify", classifies_, "Measure classification, not rankings");
    parser.flag("--by-model", by_model_, "Break the figures down by the model that a query shows");
    parser.option("--every", "N", every_, "Use only every Nth query");
    parser.option("--verify", "NAME,...", verifiers_,
                  "Compare these: none, wn, wn-global, w2, krn");
    parser.option("--expand", "NAME,...", expansions_, "Compare these: none, ae, aeneg, pc");
    parser.option("--distance", "NAME,...", distances_, "Compare these: l1, l2, cosine, kl");
    parser.output("--curves", "CSV", curves_, "Write the precision-recall curves as a table",
                  textOutput("a table of curves", "variant,class,group,recall,precision"));
    parser.output("--plot", "SVG", plot_, "Draw the precision-recall curves",
                  textOutput("an SVG drawing", "<svg"));
    parser.option("--title", "TEXT", title_, "Of the plot");
  }

  bool isAsked() const override {
    return labels_.path || classifies_ || by_model_ || queries_ || sixths_ || outer_sixths_ ||
           every_ || verifiers_ || expansions_ || distances_ || curves_ || plot_;
  }

  void run(const Cascades::ConstPtr& cascades, Console& console) override {
    const auto searcher = cascades->searcher();
    const Labels labels = labels_.read(searcher->models(), console);
    const std::vector<LabelledQuery> queries = chosenQueries(*searcher, labels, console);
    if (!classifies_)
      return rank(*searcher, labels, queries, console);
    if (verifiers_ || expansions_ || distances_ || curves_ || plot_)
      throw UsageError(
          "--classify takes none of --verify, --expand, --distance, --curves and --plot");
    const ClassificationFigures figures = evaluateClassification(
        searcher, labels, queries_ ? queries : halfOfEachClass(queries), console.progress());
    console.print(console.json() ? accuracyJson(figures).line() : accuracyText(figures));
    section_ = textHtml("Classification", accuracyText(figures));
  }

  std::vector<HtmlSection> sections() const override { return {section_}; }

 private:
  std::vector<LabelledQuery> chosenQueries(const Searcher& searcher, const Labels& labels,
                                           Console& console) {
    if (int{queries_.has_value()} + int{sixths_} + int{outer_sixths_} > 1)
      throw UsageError("give only one of --queries, --sixths and --outer-sixths");
    if (every_ == 0U)
      throw UsageError("--every must be at least 1");
    const Portion portion = sixths_         ? Portion::kSixth
                            : outer_sixths_ ? Portion::kOuterSixth
                                            : Portion::kWhole;
    const std::vector<LabelledQuery> all = queries_ ? fileQueries(searcher, labels, console)
                                                    : storedQueries(searcher, labels, portion);
    std::vector<LabelledQuery> chosen;
    for (std::size_t i = 0; i < all.size(); i += every_.value_or(1)) {
      chosen.push_back(all[i]);
      if (by_model_)
        chosen.back().group = all[i].model;
    }
    return chosen;
  }

  std::vector<LabelledQuery> fileQueries(const Searcher& searcher, const Labels& labels,
                                         Console& console) {
    std::vector<LabelledQuery> queries;
    for (const LabelledFile& file :
         readLabelledFiles(*queries_, labels, searcher.models().models())) {
      const auto describe = [&, path = file.path]() -> std::optional<Query> {
        try {
          return searcher.describe(readShape(path));
        } catch (const InputError& error) {
          const std::lock_guard lock(failure_mutex_);
          console.fail(path.string(), std::string(error.what()) + "; it counts as a miss");
          return std::nullopt;
        }
      };
      queries.push_back({file.label, file.model, file.group, describe});
    }
    return queries;
  }

  void rank(const Searcher& searcher, const Labels& labels,
            const std::vector<LabelledQuery>& queries, Console& console) {
    std::vector<SearchVariant> variants(1);
    multiplyVariants(variants, "distance", distances_, &SearchVariant::distance, distanceNamed);
    multiplyVariants(variants, "verify", verifiers_, &SearchVariant::verifier, verifierNamed);
    multiplyVariants(variants, "expand", expansions_, &SearchVariant::expansion, expansionNamed);
    if (variants[0].name.empty())
      variants[0].name = searcher.method().name;
    const std::vector<RetrievalFigures> figures =
        evaluateRetrieval(searcher, labels, queries, variants, console.progress());
    if (figures[0].overall.queries == 0)
      throw InputError(
          "no query has another stored model of its class, so there is nothing to measure");
    if (const std::size_t alone = queries.size() - figures[0].overall.queries; alone > 0)
      console.note(std::to_string(alone) +
                   " queries have no other stored model of their class, and do not count");
    for (std::size_t i = 0; console.json() && i < figures.size(); ++i)
      console.print(retrievalJson(figures[i]).line());
    if (!console.json())
      console.print(retrievalText(figures));
    if (curves_)
      writeFile(*curves_, curvesCsv(figures));
    if (plot_)
      writeFile(*plot_, curvesSvg(figures, title_));
    section_ = textHtml("Search", retrievalText(figures), curvesSvg(figures, title_));
  }

  LabelsArgument labels_;
  std::optional<std::string> queries_;
  bool classifies_ = false;
  bool by_model_ = false;
  bool sixths_ = false;
  bool outer_sixths_ = false;
  std::optional<std::size_t> every_;
  std::optional<std::string> verifiers_;
  std::optional<std::string> expansions_;
  std::optional<std::string> distances_;
  std::optional<std::string> curves_;
  std::optional<std::string> plot_;
  std::string title_ = "Precision and recall, with each curve's mAP";
  HtmlSection section_;
  std::mutex failure_mutex_;
};

}  // namespace

std::unique_ptr<Evaluation> labelEvaluation() { return std::make_unique<LabelEvaluation>(); }

}  // namespace shapeseek::cli
