#include "host/serve/webdriver/errors.h"

#include "base/strings.h"
#include "host/driver/errors.h"

namespace skiff::serve::webdriver {
namespace {

constexpr auto statuses = std::to_array<std::pair<std::string_view, int>>({
    {"element click intercepted", 400},
    {"element not interactable", 400},
    {"insecure certificate", 400},
    {"invalid argument", 400},
    {"invalid cookie domain", 400},
    {"invalid element state", 400},
    {"invalid selector", 400},
    {"detached shadow root", 404},
    {"invalid session id", 404},
    {"no such alert", 404},
    {"no such cookie", 404},
    {"no such element", 404},
    {"no such frame", 404},
    {"no such shadow root", 404},
    {"no such window", 404},
    {"stale element reference", 404},
    {"unknown command", 404},
    {"unknown method", 405},
    {"javascript error", 500},
    {"move target out of bounds", 500},
    {"script timeout", 500},
    {"session not created", 500},
    {"timeout", 500},
    {"unable to set cookie", 500},
    {"unexpected alert open", 500},
    {"unsupported operation", 500},
});

std::string_view code_of(const Error& error) {
  if (error.kind == driver::invalid_params) return "invalid argument";
  if (error.kind == driver::navigation_timeout || error.kind == driver::timed_out) return "timeout";
  if (error.kind == driver::dialog_open) return "unexpected alert open";
  return error.kind == cdp::unknown_session ? "no such window" : error.kind.name;
}

HttpResponse json_response(int status, Json value) {
  return {status,
          {{"Content-Type", "application/json; charset=utf-8"}, {"Cache-Control", "no-cache"}},
          Json().set("value", std::move(value)).dump()};
}

}  // namespace

std::unexpected<Error> refuse(std::string_view code, std::string message) {
  return fail(ErrorKind{code}, std::move(message));
}

HttpResponse error_response(const Error& error) {
  const auto* known =
      std::ranges::find(statuses, code_of(error), [](const auto& entry) { return entry.first; });
  const auto [code, status] =
      known == statuses.end() ? std::pair<std::string_view, int>("unknown error", 500) : *known;
  Json body{{"error", code}, {"message", concat(code, ": ", error.message)}, {"stacktrace", ""}};
  // The message of that one is the dialog's own.
  if (error.kind.name == "unexpected alert open") body.set("data", {{"text", error.message}});
  return json_response(status, std::move(body));
}

HttpResponse value_response(Json value) { return json_response(200, std::move(value)); }

}  // namespace skiff::serve::webdriver
