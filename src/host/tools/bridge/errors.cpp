#include "host/tools/bridge/errors.h"

#include "base/strings.h"
#include "host/driver/errors.h"

namespace skiff::tools::bridge {

std::string_view type_of(const Error& error) {
  for (const ErrorKind kind : {value_error, timeout_error, file_not_found_error, permission_error})
    if (error.kind == kind) return kind.name;
  if (error.kind == driver::invalid_params) return value_error.name;
  if (error.kind == driver::timed_out || error.kind == driver::navigation_timeout) return timeout_error.name;
  return runtime_error.name;
}

std::string describe(const Error& error) { return concat(type_of(error), ": ", error.message); }

}  // namespace skiff::tools::bridge
