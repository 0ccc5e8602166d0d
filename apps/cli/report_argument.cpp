#include "report_argument.h"

#include <shapeseek/io/file.h>

namespace shapeseek::cli {

void ReportArgument::declare(Parser& parser) {
  parser.output("--report", "FILE.html", path_, "Also write the answers as a page with pictures",
                textOutput("an HTML page", "<html"));
}

void ReportArgument::add(std::size_t i, HtmlSection section) {
  const std::lock_guard lock(mutex_);
  sections_[i] = std::move(section);
}

void ReportArgument::write(const std::string& title, const std::vector<std::string>& queries) {
  if (!path_)
    return;
  for (std::size_t i = 0; i < queries.size(); ++i)
    sections_.emplace(i, textHtml(queries[i], "This file failed; the command has printed why."));
  std::vector<HtmlSection> sections;
  sections.reserve(sections_.size());
  for (auto& [i, section] : sections_)
    sections.push_back(std::move(section));
  writeFile(*path_, htmlPage(title, sections));
}

}  // namespace shapeseek::cli
