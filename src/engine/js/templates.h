#pragma once

#include "engine/js/external_references.h"
#include "engine/js/interface_spec.h"

// Turns interface tables into V8 templates, once per isolate, and templates into objects, once per context.
namespace skiff::js {

void start_templates(GlobalKind kind);
void forget_templates();
bool is_exposed(uint8_t exposure);

v8::Local<v8::FunctionTemplate> interface_template(const InterfaceSpec& interface);
void adopt_template(const InterfaceSpec& interface, v8::Local<v8::FunctionTemplate> from_snapshot);
// One of a member's functions, with no check that the caller may access the receiver.
v8::Local<v8::FunctionTemplate> member_template(const MemberSpec& member, v8::FunctionCallback callback);
// The same, but one per isolate, so that each context makes the function once.
v8::Local<v8::FunctionTemplate> cached_member_template(const MemberSpec& member,
                                                       v8::FunctionCallback callback);

// For a namespace, the function only holds the object, as its `prototype`.
v8::Local<v8::Function> build_interface_object(const InterfaceSpec& interface,
                                               v8::Local<v8::Context> context);
v8::Local<v8::Object> prototype_of(v8::Local<v8::Function> interface_object, v8::Local<v8::Context> context);

void list_template_callbacks(ExternalReferences& references);

}  // namespace skiff::js
