#include "engine/js/call.h"

#include "base/strings.h"
#include "engine/js/cross_origin.h"
#include "engine/js/embedder.h"
#include "engine/js/promise.h"

namespace skiff::js {
namespace {

// Chromium's wording, which people search for.
std::string failure_prefix(const CallInfo& info) {
  const MemberSpec& member = called_member(info);
  if (member.kind == MemberSpec::Kind::Constructor)
    return concat("Failed to construct '", member.name, "': ");
  if (member.kind == MemberSpec::Kind::Operation)
    return concat("Failed to execute '", member.name, "' on '", member.owner->name, "': ");
  if (info.Length() > 0)
    return concat("Failed to set the '", member.name, "' property on '", member.owner->name, "': ");
  return concat("Failed to read the '", member.name, "' property from '", member.owner->name, "': ");
}

// Without this, `getter.call(crossOriginWindow)` would get round the same-origin policy.
bool may_call_on(Wrappable& object, const MemberSpec& member) {
  Realm& caller = Realm::current();
  return &caller.global() == &object ||
         (member.flags & (MemberSpec::CrossOriginGet | MemberSpec::CrossOriginSet)) ||
         embedder().may_access(caller, object);
}

bool has_own_receiver(const CallInfo& info) {
  return checked_receiver(info, *called_member(info).owner) != nullptr;
}

bool collect_attributes(const InterfaceSpec& interface, v8::Local<v8::Object> object,
                        v8::Local<v8::Object> json) {
  if (interface.parent && !collect_attributes(*interface.parent, object, json)) return false;
  for (const MemberSpec& member : interface.members) {
    if (member.kind != MemberSpec::Kind::Attribute || (member.flags & MemberSpec::Static) ||
        std::string_view(member.name).starts_with("on"))
      continue;
    const Result<Local> value = get_property(object, member.name);
    if (!value) return false;
    define_property(json, member.name, *value);
  }
  return true;
}

}  // namespace

Wrappable* checked_receiver(const CallInfo& info, const InterfaceSpec& interface) {
  Wrappable* object = unwrap(info.This());
  if (!object || !object->implements(interface)) [[unlikely]] {
    throw_error({JsError::Type, "Illegal invocation"});
    return nullptr;
  }
  if (object->interface().has(InterfaceSpec::ChecksAccess) && !may_call_on(*object, called_member(info))) {
    throw_access_error();
    return nullptr;
  }
  return object;
}

bool has_arguments(const CallInfo& info, int required) {
  if (info.Length() >= required) [[likely]]
    return true;
  throw_from_member(info, {JsError::Type, concat(required, required == 1 ? " argument" : " arguments",
                                                 " required, but only ", info.Length(), " present.")});
  return false;
}

bool is_construct_call(const CallInfo& info) {
  if (info.IsConstructCall()) return true;
  throw_from_member(info, {JsError::Type, "Please use the 'new' operator."});
  return false;
}

void reject_argument(const CallInfo& info, int index) {
  const std::string reason = idl::take_mismatch();
  if (reason.empty()) return;
  const bool is_attribute = called_member(info).kind == MemberSpec::Kind::Attribute;
  throw_from_member(info, {JsError::Type, concat(is_attribute ? "the value" : concat("parameter ", index + 1),
                                                 ' ', reason, '.')});
}

bool reject_value() {
  if (const std::string reason = idl::take_mismatch(); !reason.empty())
    throw_error({JsError::Type, concat("The value ", reason, '.')});
  return false;
}

void throw_from_member(const CallInfo& info, const Error& error) {
  if (error.kind != JsError::Pending) throw_error({error.kind, failure_prefix(info) + error.message});
}

bool succeeded(const Result<void>& result) {
  if (!result) throw_error(result.error());
  return result.has_value();
}

void reply_constructed(const CallInfo& info, Wrappable* object) {
  const int world = Realm::current().world();
  const bool is_factory = called_member(info).name != std::string_view(called_member(info).owner->name);
  if (is_factory || !object->existing_wrapper(world).IsEmpty()) {
    const v8::Local<v8::Object> wrapper = object->wrapper();
    wrapper->SetPrototypeV2(current_context(), info.This()->GetPrototypeV2()).IsJust();
    return info.GetReturnValue().Set(wrapper);
  }
  object->attach_wrapper(info.This(), world);
}

RejectsInstead::~RejectsInstead() {
  if (!caught_.HasCaught() || caught_.HasTerminated()) return;
  const Local reason = caught_.Exception();
  caught_.Reset();
  auto* promise = make<Promise>();
  promise->reject_value(reason);
  reply(info_, promise);
}

void set_replaceable(const CallInfo& info) {
  if (has_own_receiver(info)) define_property(info.This(), called_member(info).name, info[0]);
}

void set_forwarded(const CallInfo& info) {
  if (!has_own_receiver(info)) return;
  const MemberSpec& member = called_member(info);
  const Result<Local> target = get_property(info.This(), member.name);
  if (!target) return;
  if (!(*target)->IsObject())
    return throw_from_member(info, {JsError::Type, "the property is not an object."});
  // A reflected attribute's detail also names its content attribute, before a space.
  const std::string_view forwarded_name = split(member.detail, ' ').back();
  target->As<v8::Object>()->Set(current_context(), to_js_name(forwarded_name), info[0]).IsJust();
}

void set_nothing(const CallInfo& info) { has_own_receiver(info); }

void default_to_json(const CallInfo& info) {
  const v8::Local<v8::Object> json = v8::Object::New(isolate());
  if (has_own_receiver(info) && collect_attributes(*called_member(info).owner, info.This(), json))
    reply(info, json);
}

}  // namespace skiff::js
