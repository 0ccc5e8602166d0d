#include "server/query.h"

#include <nlohmann/json.hpp>

#include <format>
#include <set>

#include "io/text.h"

namespace shapeseek::assets {
extern const std::string_view kSchemas;
}

namespace shapeseek::cli {
namespace {

using Document = nlohmann::ordered_json;

std::string parameterName(const Syntax::Option& option) { return option.names.substr(2); }

Document parameterDocument(const Syntax::Option& option) {
  static const std::map<std::string, std::string> types{
      {"", "boolean"},      {"K", "integer"},     {"N", "integer"},    {"P", "number"},
      {"D", "number"},      {"LENGTH", "number"}, {"SHARE", "number"}, {"SECONDS", "number"},
      {"METRES", "number"}, {"FACTOR", "number"}};
  Document schema{
      {"type", types.contains(option.placeholder) ? types.at(option.placeholder) : "string"}};
  std::string help = option.help;
  if (option.placeholder.contains('|'))
    schema["enum"] = split(option.placeholder, '|');
  else if (option.placeholder.contains(',') || option.placeholder.contains('='))
    help += ", as " + option.placeholder;
  if (option.may_repeat)
    schema = {{"type", "array"}, {"items", schema}};
  return {
      {"name", parameterName(option)}, {"in", "query"}, {"description", help}, {"schema", schema}};
}

Document contentDocument(std::string_view answer) {
  if (answer.contains('/'))
    return {{answer, Document::object()}};
  return {{"application/json",
           {{"schema", {{"$ref", std::format("#/components/schemas/{}", answer)}}}}}};
}

Document operationDocument(const Route& route) {
  Document operation{{"summary", route.summary}, {"parameters", Document::array()}};
  const std::unique_ptr<Endpoint> endpoint = route.make();
  CommonParameters common;
  for (const Syntax::Option& option : declareQuery(route, *endpoint, common).options) {
    Document& parameter = operation["parameters"].emplace_back(parameterDocument(option));
    parameter["required"] = option.help.ends_with(kRequired);
  }
  if (route.body != Route::Body::kNone) {
    const bool is_file = route.body == Route::Body::kFile;
    operation["requestBody"] = {
        {"required", true},
        {"content", contentDocument(is_file ? "application/octet-stream" : "Metadata")}};
  }
  operation["responses"] = {
      {"200", {{"description", "The answer"}, {"content", contentDocument(route.answer)}}},
      {"default",
       {{"description", "A refusal or a failure"}, {"content", contentDocument("Error")}}}};
  return operation;
}

}  // namespace

Syntax declareQuery(const Route& route, Endpoint& endpoint, CommonParameters& common) {
  Parser parser;
  if (route.body == Route::Body::kFile) {
    parser.option("--file", "NAME", common.file,
                  std::format("The body's name, whose extension says its format{}", kRequired));
  }
  endpoint.declare(parser);
  if (route.patience > 1)
    parser.option("--job", "WORD", common.job, "Any word, by which to ask /api/progress meanwhile");
  return parser.syntax();
}

void applyQuery(const Request& request, const Syntax& syntax) {
  std::set<std::string> given;
  for (const auto& [name, text] : request.arguments) {
    const auto option = std::ranges::find(syntax.options, name, parameterName);
    if (option == syntax.options.end())
      throw UsageError(std::format("there is no parameter '{}'; /openapi.json lists them", name));
    if (!given.insert(name).second && !option->may_repeat)
      throw UsageError(std::format("the parameter '{}' is given twice", name));
    try {
      if (const auto* take = std::get_if<Syntax::Take>(&option->target))
        (*take)(text);
      else if (text.empty() || text == "true" || text == "false")
        *std::get<bool*>(option->target) = text != "false";
      else
        throw UsageError("is true or false");
    } catch (const UsageError& error) {
      throw UsageError(std::format("{}: {}", name, error.what()));
    }
  }
}

std::string openApiDocument(const std::vector<Route>& routes) {
  Document document{
      {"openapi", "3.1.0"},
      {"info",
       {{"title", "shapeseek"}, {"version", SHAPESEEK_VERSION}, {"summary", kProgramSummary}}},
      {"security", Document::parse(R"([{}, {"token": []}])")}};
  for (const Route& route : routes)
    document["paths"][route.path][io::lowerCase(route.method)] = operationDocument(route);
  document["components"] = {
      {"schemas", Document::parse(assets::kSchemas)},
      {"securitySchemes", {{"token", {{"type", "http"}, {"scheme", "bearer"}}}}}};
  return document.dump(1) + '\n';
}

}  // namespace shapeseek::cli
