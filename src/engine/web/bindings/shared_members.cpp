#include "engine/web/bindings/shared_members.h"

#include "engine/js/call.h"
#include "engine/web/dom/dom_token_list.h"
#include "engine/web/dom/reaction_scope.h"
#include "engine/web/html/elements/reflection.h"
#include "engine/web/html/event_handlers.h"

namespace skiff::web {
namespace {

// The row's detail is the name, and after a space what [PutForwards] forwards to.
Atom named_by(const js::MemberSpec& member) {
  const std::string_view detail = member.detail;
  return Atom(detail.substr(0, detail.find(' ')));
}

template <class Target, class Get>
void get(const js::CallInfo& info, Get read) {
  const js::MemberSpec& member = js::called_member(info);
  if (js::Wrappable* self = js::checked_receiver(info, *member.owner))
    js::reply(info, read(static_cast<Target&>(*self), named_by(member)));
}

template <class Target, class Converter, class Set>
void set(const js::CallInfo& info, Set write) {
  const js::MemberSpec& member = js::called_member(info);
  js::Wrappable* self = js::checked_receiver(info, *member.owner);
  if (!self || !js::has_arguments(info, 1)) return;
  typename Converter::Type value{};
  if (!Converter::convert(info[0], value)) return js::reject_argument(info, 0);
  // Workers have event handlers too, and reactions belong to the main thread.
  std::conditional_t<std::is_same_v<Target, Element>, ReactionScope, std::monostate> reactions
      [[maybe_unused]];
  write(static_cast<Target&>(*self), named_by(member), std::move(value));
}

}  // namespace

void get_event_handler(const js::CallInfo& info) { get<EventTarget>(info, event_handler); }
void put_event_handler(const js::CallInfo& info) { set<EventTarget, js::idl::Any>(info, set_event_handler); }

void get_reflected_string(const js::CallInfo& info) { get<Element>(info, reflect::get_string); }
void set_reflected_string(const js::CallInfo& info) {
  set<Element, js::idl::String<js::idl::Text::Any>>(info, reflect::set_string);
}
void set_reflected_string_or_empty(const js::CallInfo& info) {
  set<Element, js::idl::String<js::idl::Text::Any, true>>(info, reflect::set_string);
}
void get_reflected_nullable_string(const js::CallInfo& info) {
  get<Element>(info, reflect::get_nullable_string);
}
void set_reflected_nullable_string(const js::CallInfo& info) {
  set<Element, js::idl::Nullable<js::idl::String<js::idl::Text::Any>>>(info, reflect::set_nullable_string);
}
void get_reflected_url(const js::CallInfo& info) { get<Element>(info, reflect::get_url); }
void get_reflected_boolean(const js::CallInfo& info) { get<Element>(info, reflect::get_boolean); }
void set_reflected_boolean(const js::CallInfo& info) {
  set<Element, js::idl::Boolean>(info, reflect::set_boolean);
}
void get_reflected_token_list(const js::CallInfo& info) { get<Element>(info, reflect::get_token_list); }

}  // namespace skiff::web
