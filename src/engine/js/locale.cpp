#include "engine/js/locale.h"

#include <unicode/ucal.h>
#include <unicode/uloc.h>

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/js/heap.h"

namespace skiff::js {
namespace {

using ZoneName = std::array<char16_t, 128>;

}  // namespace

std::string locale() { return uloc_getDefault(); }

bool is_locale(const std::string& name) {
  const auto is_allowed = [](char c) {
    return is_ascii_alphanumeric(c) || std::string_view("-_@=;.").contains(c);
  };
  return !name.empty() && is_ascii_alpha(name.front()) && std::ranges::all_of(name, is_allowed);
}

void set_locale(const std::string& name) {
  const std::string id = replace_all(name, "-", "_");
  if (id.empty() || id == locale()) return;
  UErrorCode status = U_ZERO_ERROR;
  uloc_setDefault(id.c_str(), &status);
  isolate()->LocaleConfigurationChangeNotification();
}

std::string time_zone() {
  ZoneName name{};
  UErrorCode status = U_ZERO_ERROR;
  ucal_getDefaultTimeZone(name.data(), name.size() - 1, &status);
  return from_utf16(name.data());
}

bool is_time_zone(const std::string& name) {
  ZoneName canonical{};
  UErrorCode status = U_ZERO_ERROR;
  ucal_getCanonicalTimeZoneID(to_utf16(name).c_str(), -1, canonical.data(), canonical.size(), nullptr,
                              &status);
  return U_SUCCESS(status) != 0;
}

void set_time_zone(const std::string& name) {
  if (name.empty()) return;
  UErrorCode status = U_ZERO_ERROR;
  ucal_setDefaultTimeZone(to_utf16(name).c_str(), &status);
  isolate()->DateTimeConfigurationChangeNotification(v8::Isolate::TimeZoneDetection::kSkip);
}

}  // namespace skiff::js
