#include "host/script/script_text.h"

#include "base/strings.h"

namespace skiff::script {
namespace {

std::string key_literal(const std::string& key) {
  // Written any other way, it would set the prototype.
  if (key == "__proto__") return R"(["__proto__"])";
  const auto is_name_part = [](char c) { return is_ascii_alphanumeric(c) || c == '_'; };
  const bool is_bare = !key.empty() && !is_ascii_digit(key.front()) && std::ranges::all_of(key, is_name_part);
  return is_bare ? key : Json(key).dump();
}

std::string literal(const Json& value, bool is_code = false) {
  const std::string& text = value.string();
  if (is_code && text.contains('\n') && text.find_first_of("`\\\r") == std::string::npos &&
      !text.contains("${"))
    return concat('`', text, '`');
  std::vector<std::string> parts;
  for (const Json& item : value.items()) parts.push_back(literal(item));
  for (const auto& [key, member] : value.members())
    parts.push_back(concat(key_literal(key), ": ", literal(member, key == "script")));
  if (parts.empty()) return value.dump();
  return value.is_array() ? concat("[", join(parts, ", "), "]") : concat("{ ", join(parts, ", "), " }");
}

std::string extract_lines(std::string_view page, const Json& arguments) {
  // It is text when an unquoted placeholder keeps it from being JSON yet.
  const Json schema = Json::parse(arguments["schema"].string()).value_or(arguments["schema"]);
  const std::string call = concat(
      page, ".extract(", literal(schema.contains("schema") ? Json{{"schema", schema}} : schema), ");\n");
  if (!arguments.contains("save")) return call;
  // `var` may be declared again. The page's text must not be read as a placeholder, hence the escape.
  return concat("var extracted = ", call, page, ".evaluate(",
                Json(concat("void (lp[", arguments["save"].dump(), "] = ")).dump(),
                R"js( + JSON.stringify(extracted).replaceAll("$", "\\u0024") + ")");)js", "\n");
}

}  // namespace

std::string call_lines(std::string_view page, const Method& method, Json arguments) {
  if (method.tool->name == "extract") return extract_lines(page, arguments);
  if (arguments["checked"].boolean()) arguments.take("checked");
  std::string text = arguments.members().empty() ? "" : literal(arguments);
  if (arguments.members().size() == 1 && !method.positionals.empty()) {
    const tools::Parameter& first = *method.positionals.front();
    if (first.is_required && arguments.contains(first.name))
      text = literal(arguments[first.name], first.name == "script");
  }
  return concat(method.tool->name == "goto" ? "await " : "", page, ".", method.tool->name, "(", text, ");\n");
}

std::string comment_lines(std::string_view text) {
  std::string plain = replace_all(trim(text), "\r\n", "\n");
  for (const std::string_view terminator : {"\r", "\u2028", "\u2029"})
    plain = replace_all(plain, terminator, "\n");
  std::string lines;
  for (const std::string_view line : split(plain, '\n'))
    lines += concat(line.empty() ? "//" : "// ", line, "\n");
  return lines;
}

}  // namespace skiff::script
