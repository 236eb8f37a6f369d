#pragma once

#include <optional>
#include <string>

#include "observe/aria/relations.h"

namespace skiff::observe {

// Why a user can operate an element: the first reason that fits.
enum class Interactivity : uint8_t { None, Native, Aria, ContentEditable, Listener, Focusable };
enum class Checked : uint8_t { NotCheckable, No, Yes, Mixed };

Interactivity interactivity_of(const Snapshot& page, const Relations& relations, NodeIndex index,
                               std::string_view role);
// A label is the control, to a user, when the checkbox, radio or file input that it labels is hidden. Then
// this is that input, and else the element itself.
NodeIndex represented_control(const Snapshot& page, const Relations& relations, NodeIndex index);
// Each once, in order of name.
std::vector<std::string_view> listened_events(const Snapshot& page, NodeIndex index);

bool is_aria_true(const Snapshot& page, NodeIndex index, std::string_view attribute);
bool is_disabled(const Snapshot& page, NodeIndex index);
Checked checked_state(const Snapshot& page, NodeIndex index, std::string_view role);
std::optional<bool> is_expanded(const Snapshot& page, NodeIndex index);
// What a field or a range holds; empty for other elements.
std::string value_of(const Snapshot& page, NodeIndex index);

}  // namespace skiff::observe
