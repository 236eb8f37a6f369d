#pragma once

#include "engine/js/callback.h"
#include "engine/web/dom/element.h"

namespace skiff::web {

// A custom element's supplement, which :state() reads. https://html.spec.whatwg.org/#customstateset
class CustomStateSet final : public js::Wrappable {
  SKIFF_INTERFACE(CustomStateSet);

 public:
  explicit CustomStateSet(Element& element);

  uint32_t size() const { return states_.size(); }
  bool has(const std::string& state) const { return std::ranges::contains(states_, state); }
  CustomStateSet& add(const std::string& state);
  bool delete_(const std::string& state);
  void clear();
  Result<js::Local> entries() const { return iterate("entries"); }
  Result<js::Local> keys() const { return values(); }
  Result<js::Local> values() const { return iterate("values"); }
  Result<void> for_each(const js::Callback* callback, js::Local receiver);

  void Trace(js::Visitor* visitor) const override;

 private:
  v8::Local<v8::Set> mirror() const { return mirror_.get().As<v8::Set>(); }
  Result<js::Local> iterate(std::string_view method) const;

  js::Member<Element> element_;
  std::vector<std::string> states_;
  // The same states, for iterators that follow changes as a Set's do.
  js::Value mirror_;
};

}  // namespace skiff::web
