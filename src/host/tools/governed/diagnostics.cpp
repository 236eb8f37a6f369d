#include "host/tools/governed/diagnostics.h"

#include "base/strings.h"
#include "host/tools/governed/envelope.h"
#include "host/tools/loading.h"
#include "host/tools/text.h"

namespace skiff::tools::governed {
namespace {

constexpr size_t max_entries = 1000;
constexpr size_t max_text_characters = 2000;

std::string without_queries(std::string_view whole) {
  std::string text(first_characters(whole, max_text_characters));
  for (size_t at = text.find("://"); at != std::string::npos; at = text.find("://", at + 1)) {
    const size_t end = std::min(text.find_first_of(" \t\n\"'<>", at), text.size());
    if (const size_t query = text.find_first_of("?#", at); query < end) text.erase(query, end - query);
  }
  return text;
}

// A data: URL is all body.
std::string shown_url(const std::string& text) {
  const auto url = url::Url::parse(text);
  if (!url || !url->is_http()) return text.substr(0, text.find(':') + 1);
  return concat(url->origin().serialize(), first_characters(url->pathname(), max_text_characters));
}

}  // namespace

void Diagnostics::start(driver::Tab& tab) {
  if (!std::exchange(is_collecting_, true)) watch(tab);
}

void Diagnostics::watch(driver::Tab& tab) const {
  if (is_collecting_) tab.send("Network.enable", {{"maxTotalBufferSize", 0}});
}

void Diagnostics::add(std::string host, bool is_problem, Json shown) {
  if (entries_.size() == max_entries) entries_.pop_front();
  entries_.push_back({++last_number_, std::move(host), is_problem, std::move(shown)});
}

void Diagnostics::on_event(std::string_view method, const Json& params) {
  if (method == "Runtime.executionContextCreated")
    hosts_by_context_[params["context"]["id"].integer()] = host_of(params["context"]["origin"].string());
  if (method == "Runtime.executionContextDestroyed")
    hosts_by_context_.erase(params["executionContextId"].integer());
  if (method == "Runtime.executionContextsCleared") hosts_by_context_.clear();
  if (!is_collecting_) return;
  if (method.starts_with("Network.")) return on_network_event(method, params);

  const bool is_thrown = method == "Runtime.exceptionThrown";
  if (!is_thrown && method != "Runtime.consoleAPICalled") return;
  const Json& source = is_thrown ? params["exceptionDetails"] : params;
  const std::string level =
      is_thrown || params["type"].string() == "assert" ? "error" : params["type"].string();
  const std::string text =
      is_thrown ? "Uncaught " + driver::exception_message(source) : driver::console_text(params);
  const auto host = hosts_by_context_.find(source["executionContextId"].integer());
  add(host == hosts_by_context_.end() ? "" : host->second, is_one_of(level, {"warning", "error"}),
      {{"source", "console"}, {"level", level}, {"text", without_queries(text)}});
}

void Diagnostics::on_network_event(std::string_view method, const Json& params) {
  const std::string& id = params["requestId"].string();
  if (method == "Network.requestWillBeSent") {
    if (requests_.size() == max_entries) requests_.erase(requests_.begin());
    const Json shown{{"source", "network"},
                     {"method", params["request"]["method"]},
                     {"url", shown_url(params["request"]["url"].string())}};
    // Chromium asks for this by itself.
    if (!shown["url"].string().ends_with("/favicon.ico"))
      requests_[id] = {.host = host_of(params["documentURL"].string()), .shown = shown};
  }
  if (method != "Network.responseReceived" && method != "Network.loadingFailed") return;
  const auto request = requests_.extract(id);
  if (!request) return;
  Json& shown = request.mapped().shown;
  const Json* response = params.find("response");
  response ? shown.set("status", (*response)["status"])
           : shown.set("error", without_queries(params["errorText"].string()));
  add(request.mapped().host, !response || shown["status"].integer() >= 400, shown);
}

std::string Diagnostics::cursor_after(uint64_t number) {
  if (!cursors_.contains(number)) cursors_[number] = make_handle("diag_");
  std::string cursor = cursors_[number];
  if (cursors_.size() > 2 * max_entries) cursors_.erase(cursors_.begin());
  return cursor;
}

std::optional<uint64_t> Diagnostics::find_cursor(const std::string& cursor) const {
  for (const auto& [number, known] : cursors_)
    if (known == cursor) return number;
  return std::nullopt;
}

}  // namespace skiff::tools::governed
