#include "engine/web/workers/worker_global_scope.h"
#include "engine/web/storage/storage.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/web/console/console_message.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/scripting/classic_script.h"
#include "engine/web/html/scripting/module_map.h"
#include "engine/web/workers/worker.h"
#include "engine/web/workers/worker_thread.h"

namespace skiff::web {
namespace {

// What cannot be cloned is logged as its description.
std::string serialize_for_console(js::Local value) {
  const v8::TryCatch caught(js::isolate());
  if (Result<std::string> bytes = serialize_for_storage(value)) return std::move(*bytes);
  const auto description = value->ToDetailString(js::current_context());
  return serialize_for_storage(description.FromMaybe(v8::String::Empty(js::isolate()))).value_or("");
}

}  // namespace

WorkerGlobalScope::WorkerGlobalScope(WorkerThread& thread, const WorkerStart& start)
    : thread_(thread),
      url_(start.script.url),
      origin_(start.origin),
      site_for_cookies_(start.site_for_cookies),
      is_module_(start.is_module) {}

void WorkerGlobalScope::add_console_message(const ConsoleMessage& message) {
  if (message.source == ConsoleMessage::Source::Exception &&
      !message.text.starts_with("Uncaught (in promise)")) {
    const ErrorEvent::Details details{message.text, message.url, static_cast<uint32_t>(message.line),
                                      static_cast<uint32_t>(message.column)};
    return thread_.tell_owner([details](Worker& worker) { worker.report_error(details); });
  }
  std::vector<std::string> serialized;
  for (const js::Local value : message.values) serialized.push_back(serialize_for_console(value));
  thread_.tell_owner([copy = message, type = std::string(message.type),
                      serialized = std::move(serialized)](Worker& worker) mutable {
    v8::LocalVector<v8::Value> values(js::isolate());
    for (const std::string& bytes : serialized)
      values.push_back(deserialize_from_storage(bytes).value_or(js::to_js(std::monostate())));
    copy.type = type;
    copy.values = {values.data(), values.size()};
    worker.owner().add_console_message(copy);
  });
}

std::optional<std::string> WorkerGlobalScope::source_of(const WholeResponse& response) {
  const std::optional<url::MimeType> type = response.head.headers.mime_type();
  if (!response.head.is_ok() || (response.head.url.is_http() && !(type && type->is_javascript())))
    return std::nullopt;
  return url::decode_utf8_dropping_bom(response.body);
}

// https://html.spec.whatwg.org/#import-scripts-into-worker-global-scope
Result<void> WorkerGlobalScope::import_scripts(const std::vector<std::string>& urls) {
  if (is_module_) return fail(JsError::Type, "Module scripts don't support importScripts().");
  std::vector<FetchRequest> requests;
  for (const std::string& text : urls) {
    std::optional<url::Url> url = url::Url::parse(text, &url_);
    if (!url) return fail(DomError::Syntax, concat("The URL '", text, "' is invalid."));
    requests.push_back(FetchRequest::for_element(*url, "script", nullptr));
    if (url->scheme() == "blob") requests.back().blob = resolve_blob_url(*url);
  }
  for (const FetchRequest& request : requests) {
    const auto failure =
        fail(DomError::Network, concat("The script at '", request.url.href(), "' failed to load."));
    const Result<WholeResponse> response = fetch_and_wait(*this, request);
    const std::optional<std::string> source = response ? source_of(*response) : std::nullopt;
    if (!source) return failure;
    const bool is_muted = !response->head.is_cors_same_origin();
    const url::Url& url = is_muted ? request.url : response->head.url;
    v8::TryCatch caught(js::isolate());
    if (evaluate_classic_script(*this, {*source, url.href(), url, is_muted})) continue;
    if (is_muted && !caught.HasTerminated()) return failure;
    caught.ReThrow();
    return fail(JsError::Pending, {});
  }
  return {};
}

DedicatedWorkerGlobalScope::DedicatedWorkerGlobalScope(WorkerThread& thread, const WorkerStart& start)
    : WorkerGlobalScope(thread, start), name_(start.name) {}

DedicatedWorkerGlobalScope* DedicatedWorkerGlobalScope::create(WorkerThread& thread, WorkerStart& start) {
  auto* global = js::make<DedicatedWorkerGlobalScope>(thread, start);
  global->set_main_realm(*js::Realm::create(*global, 0));
  csp::set_policies(*global, std::move(start.policies));
  set_storage_partition(*global, start.storage_partition);
  global->port_ = js::make<MessagePort>(*global, std::move(start.port), global);
  return global;
}

void DedicatedWorkerGlobalScope::load(FetchRequest request) {
  if (!is_module_) {
    fetch_whole(this, std::move(request),
                [this](const Result<WholeResponse>& response) { run_classic(response); });
    return;
  }
  ModuleMap::of(*this).fetch_graph(std::move(request), "", [this](ModuleScript* module) {
    if (!module) return give_up("it, or a module that it imports, could not be fetched");
    if (!module->parse_error().empty())
      return give_up(js::to_string(module->parse_error().get()).value_or(""));
    url_ = module->base_url();
    module->run_and_report();
    port_->start();
  });
}

void DedicatedWorkerGlobalScope::run_classic(const Result<WholeResponse>& response) {
  if (!response) return give_up(response.error().message);
  const std::optional<std::string> source = source_of(*response);
  if (!source) return give_up(concat("the response (status ", response->head.status, ") is not a script"));
  url_ = response->head.url;
  set_referrer_policy(*this, response->head.headers.get("referrer-policy").value_or(""));
  run_classic_script(*this, {.source = *source});
  port_->start();
}

void DedicatedWorkerGlobalScope::give_up(std::string reason) {
  thread_.tell_owner(
      [text = concat(url_.href(), ": ", reason)](Worker& worker) { worker.fail_to_start(text); });
  close();
}

void DedicatedWorkerGlobalScope::close() { runtime::EventLoop::current().quit(); }

void DedicatedWorkerGlobalScope::Trace(js::Visitor* visitor) const {
  js::trace(visitor, port_);
  WorkerGlobalScope::Trace(visitor);
}

}  // namespace skiff::web
