#include "report_argument.h"

#include <shapeseek/io/file.h>

#include <strings.h>

namespace shapeseek::cli {

void ReportArgument::declare(Parser& parser) {
  parser.option("--report", "FILE.html", "Also write the answers as a page with pictures",
                [this](const std::string& path) {
                  // With its value forgotten, "--report *.pcd" would overwrite a scan.
                  const std::string extension = std::filesystem::path(path).extension();
                  if (strcasecmp(extension.c_str(), ".html") != 0 &&
                      strcasecmp(extension.c_str(), ".htm") != 0)
                    throw UsageError("takes a file whose name ends in .html");
                  path_ = path;
                });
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
  for (auto& [i, section] : sections_)
    sections.push_back(std::move(section));
  writeFile(*path_, htmlPage(title, sections));
}

}  // namespace shapeseek::cli
