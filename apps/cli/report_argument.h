#pragma once

#include "command.h"

#include <shapeseek/report/html.h>

#include <map>

namespace shapeseek::cli {

// --report.
class ReportArgument {
 public:
  void declare(Parser& parser);

  bool isAsked() const { return path_.has_value(); }

  // Keeps the section of query i. Threads may call it at once.
  void add(std::size_t i, HtmlSection section);

  // Writes the page, if one was asked for. A query without a section is shown as failed.
  void write(const std::string& title, const std::vector<std::string>& queries = {});

 private:
  std::optional<std::string> path_;
  std::mutex mutex_;
  std::map<std::size_t, HtmlSection> sections_;
};

}  // namespace shapeseek::cli
