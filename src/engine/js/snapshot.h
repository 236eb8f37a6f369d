#pragma once

#include <string>

#include "engine/js/interface_spec.h"

// The start-up snapshot holds one context for a Window, with the common interfaces already built.
namespace skiff::js {

std::string make_snapshot(const InterfaceSpec& global);

// Every C++ address that the snapshot may refer to, ending in zero.
const intptr_t* external_references();
void adopt_snapshot_templates();

}  // namespace skiff::js
