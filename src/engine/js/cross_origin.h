#pragma once

#include "engine/js/external_references.h"
#include "engine/js/interface_spec.h"

// What another origin sees of a Window or a Location.
// https://html.spec.whatwg.org/#cross-origin-objects
namespace skiff::js {

void install_access_check(const InterfaceSpec& interface, v8::Local<v8::ObjectTemplate> instance);
void throw_access_error(v8::Local<v8::Object> target = {}, v8::AccessType type = v8::ACCESS_GET,
                        Local data = {});

void list_cross_origin_callbacks(ExternalReferences& references);

}  // namespace skiff::js
