#include "engine/web/workers/worker.h"
#include "engine/web/storage/storage.h"

#include "base/strings.h"
#include "engine/web/console/console_message.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/settings.h"
#include "engine/web/messaging/port_end.h"
#include "engine/web/messaging/scope_address.h"
#include "engine/web/workers/worker_thread.h"
#include "idl/worker_options.h"

namespace skiff::web {
namespace {

FetchRequest script_request(GlobalScope& owner, url::Url url, const WorkerOptions& options) {
  FetchRequest request{.url = std::move(url),
                       .mode = RequestMode::SameOrigin,
                       .credentials = CredentialsMode::SameOrigin,
                       .destination = "worker",
                       .initiator_type = "other",
                       .referrer = owner.url(),
                       .referrer_policy = referrer_policy_of(owner)};
  if (options.type == "module")
    request.credentials = static_cast<CredentialsMode>(
        std::ranges::find(credentials_mode_names, options.credentials) - credentials_mode_names.begin());
  if (request.url.scheme() == "blob") request.blob = resolve_blob_url(request.url);
  return request;
}

}  // namespace

Worker::Worker(GlobalScope& owner) : owner_(&owner) {}

Result<Worker*> Worker::create(std::string_view url, const WorkerOptions& options) {
  GlobalScope& owner = GlobalScope::current();
  std::optional<url::Url> parsed = url::Url::parse(url, &owner.base_url());
  if (!parsed) return fail(DomError::Syntax, concat('"', url, "\" is not a valid URL"));
  // Bundlers' loaders count on this being thrown, as in Chromium, and fall back to a blob: URL.
  if (parsed->is_http() && !parsed->origin().is_same_origin(owner.origin()))
    return fail(DomError::Security,
                concat("Script at '", parsed->href(), "' cannot be accessed from origin '",
                       owner.origin().serialize(), "'."));

  auto* worker = js::make<Worker>(owner);
  auto [outer_end, inner_end] = PortEnd::make_channel();
  worker->port_ = js::make<MessagePort>(owner, std::move(outer_end), worker);
  if (Result<void> started = worker->start(std::move(*parsed), options, std::move(inner_end)); !started)
    owner.queue_task(
        [self = js::Persistent<Worker>(worker), why = started.error().message] { self->fail_to_start(why); });
  return worker;
}

Result<void> Worker::start(url::Url url, const WorkerOptions& options, std::shared_ptr<PortEnd> inner_end) {
  if (!owner_->is_active()) return {};
  if (!settings.loads_workers) return fail("--load-resources leaves workers out");
  const url::Origin origin = url.scheme() == "data" ? url::Origin() : owner_->origin();
  FetchRequest request = script_request(*owner_, url, options);
  TRY(csp::check_request(*owner_, request));
  thread_ = std::make_shared<WorkerThread>(*this, ScopeAddress::of(*owner_));
  if (!thread_->start(
          {.script = std::move(request),
           .is_module = options.type == "module",
           .name = options.name,
           .origin = origin,
           .site_for_cookies = owner_->site_for_cookies(),
           .storage_partition = storage_partition(*owner_),
           .policies = url.is_local() ? csp::policies_of(*owner_) : csp::Policies(),
           .port = std::move(inner_end),
           .home = NetworkObserver::current ? NetworkObserver::current->home_of(owner_, {}) : RequestHome()}))
    return fail("the page has too many workers");
  owner_->on_deactivation(this, [self = js::Persistent<Worker>(this)] { self->terminate(); });
  port_->start();
  return {};
}

void Worker::terminate() {
  port_->close();
  if (thread_) std::exchange(thread_, nullptr)->terminate();
  owner_->forget_deactivation(this);
}

void Worker::fail_to_start(std::string_view reason) {
  owner_->log_error(concat("A worker could not start: ", reason));
  fire_event(*this, "error"_atom);
}

void Worker::report_error(const ErrorEvent::Details& details) {
  for (EventTarget* target : std::array<EventTarget*, 2>{this, owner_.Get()}) {
    auto* event = js::make<ErrorEvent>("error"_atom, EventFlags::Cancelable, details, js::to_js(nullptr));
    if (!fire_event(*target, *event)) return;
  }
  const js::Local text = js::to_js(details.message);
  owner_->add_console_message({.source = ConsoleMessage::Source::Exception,
                               .type = "error",
                               .text = details.message,
                               .values = {&text, 1},
                               .url = details.filename,
                               .line = static_cast<int>(details.line),
                               .column = static_cast<int>(details.column)});
}

void Worker::Trace(js::Visitor* visitor) const {
  js::trace(visitor, owner_, port_);
  EventTarget::Trace(visitor);
}

}  // namespace skiff::web
