#pragma once

#include "engine/js/external_references.h"
#include "engine/js/interface_spec.h"

// V8 interceptors over an interface's PropertyHooks.
namespace skiff::js {

void install_property_hooks(const InterfaceSpec& interface, v8::Local<v8::ObjectTemplate> instance);
// A global's named properties live on an object in its prototype chain.
void install_global_named_properties(const InterfaceSpec& interface,
                                     v8::Local<v8::ObjectTemplate> properties);

void list_property_callbacks(ExternalReferences& references);

}  // namespace skiff::js
