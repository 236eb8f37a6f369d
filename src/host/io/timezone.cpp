#include "host/io/timezone.h"

#include "host/io/files.h"
#include "host/io/process.h"

namespace skiff::io {

std::string machine_timezone() {
  const std::string zone = environment_variable("TZ").value_or(real_path("/etc/localtime"));
  constexpr std::string_view folder = "zoneinfo/";
  if (const size_t start = zone.find(folder); start != std::string::npos)
    return zone.substr(start + folder.size());
  return zone.starts_with('/') ? "UTC" : zone.substr(zone.starts_with(':') ? 1 : 0);
}

}  // namespace skiff::io
