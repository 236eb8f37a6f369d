#include "engine/web/html/window.h"

#include "base/strings.h"
#include "engine/js/to_js.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/history.h"
#include "engine/web/html/location.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/sandbox.h"
#include "engine/web/html/window_named_access.h"
#include "engine/web/storage/storage.h"
#include "url/site.h"

namespace skiff::web {
namespace {

// Equal tokens spare same-origin frames the access check. Opaque origins all serialise alike, so they keep
// V8's default, which is unique.
void set_security_token(js::Realm& realm, const url::Origin& origin) {
  if (!origin.is_opaque()) realm.set_security_token(concat(realm.world(), ' ', origin.serialize()));
}

std::optional<std::string> run_dialog(const Window& window, const Dialog& dialog) {
  if (!window.navigable() || !sandbox_permits(window.document(), "allow-modals")) return std::nullopt;
  return window.navigable()->run_dialog(dialog);
}

}  // namespace

Window::Window(Navigable* navigable) : navigable_(navigable) {}

Window* Window::create(Navigable* navigable, Window* previous) {
  const v8::HandleScope handles(js::isolate());
  auto* window = js::make<Window>(navigable);
  window->set_main_realm(
      window->add_realm(0, previous ? previous->existing_wrapper(0) : v8::Local<v8::Object>()));
  window->show(*js::make<Document>(*window, Document::Kind::Html), window->time_origin());
  return window;
}

js::Realm& Window::add_realm(int world, v8::Local<v8::Object> reused_proxy) {
  js::Realm* realm = js::Realm::create(*this, world, reused_proxy);
  realms_[world] = realm;
  if (document_) set_security_token(*realm, origin());
  return *realm;
}

js::Realm& Window::realm_in(int world) {
  if (const auto found = realms_.find(world); found != realms_.end()) return *found->second;
  js::Realm& realm = add_realm(world, {});
  if (navigable_) navigable_->did_create_realm(realm);
  return realm;
}

void Window::show(Document& document, double started_ms) {
  if (document_) document_->set_window(nullptr);
  document_ = &document;
  document.set_window(this);
  reset_time_origin(started_ms);
  for (const auto& [world, realm] : realms_) set_security_token(*realm, origin());
}

void Window::discard() {
  deactivate();
  navigable_ = nullptr;
  document_->set_window(nullptr);
}

const url::Url& Window::url() const { return document_->url(); }
const url::Url& Window::base_url() const { return document_->base_url(); }
const url::Origin& Window::origin() const { return document_->origin(); }

std::string Window::site_for_cookies() const {
  if (!navigable_) return {};
  const Window& top = navigable_->top().window();
  for (const Navigable* frame = navigable_; frame->parent(); frame = frame->parent())
    if (!url::is_same_site(frame->window().origin(), top.origin())) return {};
  return top.url().href();
}

void Window::add_console_message(const ConsoleMessage& message) {
  if (navigable_) navigable_->did_log(message);
}

void Window::listener_added(Atom type) {
  if (type == "storage"_atom) watch_storage(*this);
}

Window* Window::top() const { return navigable_ ? &navigable_->top().window() : nullptr; }
Window* Window::parent() const {
  return navigable_ ? &navigable_->find_target("_parent")->window() : nullptr;
}

Element* Window::frame_element() const {
  Element* container = navigable_ ? navigable_->container() : nullptr;
  return container && container->document().origin().is_same_origin(origin()) ? container : nullptr;
}

std::string Window::name() const { return navigable_ ? navigable_->name : ""; }

void Window::set_name(std::string name) {
  if (navigable_) navigable_->name = std::move(name);
}

Location& Window::location() { return supplements().get<Location>(*this); }
History& Window::history() { return supplements().get<History>(*this); }

void Window::stop() {
  if (navigable_) navigable_->stop_loading();
}

// Frames inside shadow trees are hidden from the window.
std::vector<Navigable*> Window::visible_children() const {
  std::vector<Navigable*> visible;
  if (!navigable_) return visible;
  for (Navigable* child : navigable_->children())
    if (child->container()->is_in_document_tree()) visible.push_back(child);
  return visible;
}

uint32_t Window::length() const { return visible_children().size(); }

Window* Window::item(uint32_t index) const {
  Navigable* child = visible_children().at(index);
  child->will_be_scripted();
  return &child->window();
}

Window* Window::child_named(std::string_view name) const {
  for (Navigable* child : visible_children()) {
    if (name.empty() || child->name != name) continue;
    child->will_be_scripted();
    return &child->window();
  }
  return nullptr;
}

js::Local Window::named_item(const std::string& name) { return find_named_object(*this, name); }

void Window::alert(std::string message) { run_dialog(*this, {"alert", std::move(message)}); }

bool Window::confirm(std::string message) {
  return run_dialog(*this, {"confirm", std::move(message)}).has_value();
}

std::optional<std::string> Window::prompt(std::string message, std::string default_text) {
  return run_dialog(*this, {"prompt", std::move(message), std::move(default_text)});
}

void Window::Trace(js::Visitor* visitor) const {
  js::trace(visitor, navigable_, document_, realms_);
  GlobalScope::Trace(visitor);
}

}  // namespace skiff::web
