#pragma once

#include <string>

// What `Intl` and `Date` go by, in the whole process.
namespace skiff::js {

std::string locale();
void set_locale(const std::string& name);
bool is_locale(const std::string& name);
// IANA's names.
std::string time_zone();
void set_time_zone(const std::string& name);
bool is_time_zone(const std::string& name);

}  // namespace skiff::js
