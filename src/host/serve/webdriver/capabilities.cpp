#include "host/serve/webdriver/capabilities.h"

#include "base/strings.h"
#include "host/serve/webdriver/errors.h"
#include "host/tools/shape.h"

namespace skiff::serve::webdriver {
namespace {

using tools::Shape;

Result<void> check_capability(const std::string& name, const Json& value) {
  if (value.is_null() || name.contains(':')) return {};
  if (is_one_of(name, {"browserName", "browserVersion", "platformName", "userAgent"}))
    return Shape::text().check(value, name);
  if (is_one_of(name, {"acceptInsecureCerts", "strictFileInteractability", "setWindowRect", "webSocketUrl"}))
    return Shape::boolean().check(value, name);
  if (name == "pageLoadStrategy") return Shape::choice({"none", "eager", "normal"}).check(value, name);
  if (is_one_of(name, {"proxy", "timeouts"})) return Shape::map(Shape::any()).check(value, name);
  if (name != "unhandledPromptBehavior")
    return refuse("invalid argument", concat("the capability '", name, "' is unknown"));
  const Shape handler =
      Shape::choice({"dismiss", "accept", "dismiss and notify", "accept and notify", "ignore"});
  return (value.is_object() ? Shape::map(handler) : handler).check(value, name);
}

// Empty when it can be met.
std::string find_mismatch(const Json& wanted, const std::string& product) {
  const auto is_open_or = [&wanted](const char* name, std::initializer_list<std::string_view> ours) {
    const std::string& given = wanted[name].string();
    return given.empty() || is_one_of(given, ours) || is_one_of(to_ascii_lower(given), ours);
  };
  if (!is_open_or("browserName", {"skiff"})) return "browserName must be skiff, or left out";
  if (!is_open_or("browserVersion", {product})) return "browserVersion is " + product;
  if (!is_open_or("platformName", {"linux", "any"})) return "platformName is linux";
  if (!wanted["proxy"].members().empty())
    return "a session cannot have a proxy of its own; start Skiff with --http-proxy";
  return wanted["webSocketUrl"].boolean() ? "WebDriver BiDi is not served" : "";
}

Result<Json> complete(const Json& wanted, const std::string& product) {
  Json timeouts{{"implicit", 0}, {"pageLoad", 300000}, {"script", 30000}};
  TRY(update_timeouts(timeouts, wanted["timeouts"]));
  Json whole{{"browserName", "skiff"},       {"browserVersion", product},
             {"platformName", "linux"},      {"acceptInsecureCerts", false},
             {"pageLoadStrategy", "normal"}, {"proxy", Json::object()},
             {"setWindowRect", true},        {"strictFileInteractability", false},
             {"timeouts", timeouts},         {"unhandledPromptBehavior", "dismiss and notify"}};
  for (const char* name :
       {"acceptInsecureCerts", "pageLoadStrategy", "strictFileInteractability", "unhandledPromptBehavior"})
    if (!wanted[name].is_null()) whole.set(name, wanted[name]);
  return whole;
}

}  // namespace

Result<void> update_timeouts(Json& timeouts, const Json& given) {
  Json updated = timeouts;
  for (const auto& [name, value] : given.members()) {
    if (!timeouts.contains(name)) continue;
    if (!value.is_null() && (!value.is_integer() || value.integer() < 0))
      return refuse("invalid argument",
                    concat("the timeout '", name, "' must be a whole number of milliseconds, or null"));
    updated.set(name, value);
  }
  timeouts = std::move(updated);
  return {};
}

Result<Json> match_capabilities(const Json& request, const std::string& product) {
  const Shape any_object = Shape::map(Shape::any());
  const Json& capabilities = request["capabilities"];
  TRY(any_object.check(capabilities, "capabilities"));
  if (const Json* always = capabilities.find("alwaysMatch")) TRY(any_object.check(*always, "alwaysMatch"));
  const Json alternatives =
      capabilities.contains("firstMatch") ? capabilities["firstMatch"] : Json::Array{Json::object()};
  TRY(Shape::list(any_object, 1).check(alternatives, "firstMatch"));
  std::string mismatch;
  for (Json wanted : alternatives.items()) {
    for (const auto& [name, value] : capabilities["alwaysMatch"].members()) {
      if (wanted.contains(name))
        return refuse("invalid argument", concat("'", name, "' is in both alwaysMatch and firstMatch"));
      wanted.set(name, value);
    }
    for (const auto& [name, value] : wanted.members()) TRY(check_capability(name, value));
    mismatch = find_mismatch(wanted, product);
    if (mismatch.empty()) return complete(wanted, product);
  }
  return refuse("session not created", mismatch);
}

}  // namespace skiff::serve::webdriver
