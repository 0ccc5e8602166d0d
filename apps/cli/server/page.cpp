#include "server/page.h"

#include <shapeseek/report/html.h>

#include "report/assets.h"
#include "server/query.h"

namespace shapeseek::cli {

std::map<std::string, Response> fixedFiles(const std::vector<Route>& routes) {
  const std::string page = std::format(
      R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>shapeseek</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
<script defer src="viewer.js"></script>
<script defer src="app.js"></script>
<body><p>{} The API is described at <a href="openapi.json">/openapi.json</a>.</p></body>
</html>
)",
      assets::kApp.empty() ? "This shapeseek was built without its front end."
                           : "This page needs JavaScript.");
  const std::string script = "text/javascript; charset=utf-8";
  return {{"/", {page, "text/html; charset=utf-8"}},
          {"/style.css", {std::string(assets::kStyle), "text/css; charset=utf-8"}},
          {"/viewer.js", {std::string(assets::kViewer), script}},
          {"/app.js", {std::string(assets::kApp), script}},
          {"/report.html", {htmlPage("Scans", {}), "text/html; charset=utf-8"}},
          {"/openapi.json", {openApiDocument(routes)}}};
}

}  // namespace shapeseek::cli
