#pragma once

#include "engine/js/external_references.h"
#include "engine/js/interface_spec.h"

namespace skiff::js {

// A context whose global implements `global` and has every exposed interface as a lazy property.
v8::Local<v8::Context> build_context(const InterfaceSpec& global, v8::Local<v8::Object> reused_proxy);

void list_global_callbacks(ExternalReferences& references);

}  // namespace skiff::js
