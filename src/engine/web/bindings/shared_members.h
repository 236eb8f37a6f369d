#pragma once

#include "engine/js/interface_spec.h"

// Callbacks for the many members that differ only in a name, which each finds in its row of the table.
namespace skiff::web {

void get_event_handler(const js::CallInfo& info);
void put_event_handler(const js::CallInfo& info);

void get_reflected_string(const js::CallInfo& info);
void set_reflected_string(const js::CallInfo& info);
void set_reflected_string_or_empty(const js::CallInfo& info);
void get_reflected_nullable_string(const js::CallInfo& info);
void set_reflected_nullable_string(const js::CallInfo& info);
void get_reflected_url(const js::CallInfo& info);
void get_reflected_boolean(const js::CallInfo& info);
void set_reflected_boolean(const js::CallInfo& info);
void get_reflected_token_list(const js::CallInfo& info);

}  // namespace skiff::web
