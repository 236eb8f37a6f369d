#pragma once

#include "engine/js/interface_spec.h"

// The generator defines these.
namespace skiff::web {

std::span<const js::InterfaceSpec* const> exposed_interfaces();
std::span<const js::ScriptSpec* const> exposed_scripts();
// What the standards put on a Window and Skiff lacks, each name between spaces.
std::string_view missing_standard_globals();

}  // namespace skiff::web
