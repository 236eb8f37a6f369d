#pragma once

#include <variant>

#include "engine/js/wrappable.h"
#include "engine/web/fetch/header_list.h"

namespace skiff::web {

using HeadersInit = std::variant<std::vector<std::vector<std::string>>, std::vector<HeaderList::Header>>;

// https://fetch.spec.whatwg.org/#headers-class
class Headers final : public js::Wrappable {
  SKIFF_INTERFACE(Headers);

 public:
  enum class Guard : uint8_t { None, Immutable, Request, RequestNoCors, Response };

  explicit Headers(Guard guard, HeaderList list = {}) : list_(std::move(list)), guard_(guard) {}
  static Result<Headers*> create(const std::optional<HeadersInit>& init);

  Result<void> append(std::string_view name, std::string_view value);
  Result<void> delete_(std::string_view name);
  Result<std::optional<std::string>> get(std::string_view name) const;
  std::vector<std::string_view> get_set_cookie() const;
  Result<bool> has(std::string_view name) const;
  Result<void> set(std::string_view name, std::string_view value);
  std::optional<HeaderList::Header> entry_at(size_t index);

  const HeaderList& list() const { return list_; }
  Result<void> fill(const HeadersInit& init);
  Headers& clone() const { return *js::make<Headers>(guard_, list_); }
  // Before script has seen the object.
  void reset(HeaderList list) { list_ = std::move(list); }

 private:
  // False for a change that the guard silently ignores.
  Result<bool> permits(std::string_view name, std::string_view value) const;
  HeaderList& list_to_change();

  HeaderList list_;
  // For iteration; empty when out of date.
  std::vector<HeaderList::Header> sorted_;
  Guard guard_;
};

}  // namespace skiff::web
