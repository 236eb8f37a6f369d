#pragma once

#include <span>

#include "engine/js/interface_spec.h"
#include "engine/js/realm.h"

namespace skiff::js {

// What this layer needs from the web platform above it.
class Embedder {
 public:
  virtual std::span<const InterfaceSpec* const> interfaces() const = 0;
  virtual std::span<const ScriptSpec* const> scripts() const = 0;
  // Whether nearly every page builds this interface, so that the start-up snapshot should hold it.
  virtual bool is_common(const InterfaceSpec& interface) const = 0;

  // Installs the hooks that HTML defines: modules, promise rejections.
  virtual void configure(v8::Isolate& isolate) const = 0;
  virtual Realm& realm_for(Wrappable& global, int world) const = 0;
  virtual Local make_dom_exception(std::string_view name, const std::string& message) const = 0;
  virtual void report_exception(Local exception, v8::Local<v8::Message> message) const = 0;
  // The same-origin policy, for a Window or a Location.
  virtual bool may_access(Realm& accessor, Wrappable& target) const = 0;
  // A child frame by name, which other origins may see; empty if there is none.
  virtual Local cross_origin_named_item(Wrappable& target, const std::string& name) const = 0;

 protected:
  ~Embedder() = default;
};

const Embedder& embedder();

}  // namespace skiff::js
