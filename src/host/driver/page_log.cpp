#include "host/driver/page_log.h"

#include "base/strings.h"
#include "base/unicode.h"

namespace skiff::driver {
namespace {

constexpr size_t max_log_bytes = (64U << 10U) - 64;
constexpr size_t max_line_bytes = 8U << 10U;
constexpr size_t max_exceptions = 20;

std::string describe_preview(const Json& preview) {
  const bool is_array = preview["subtype"].string() == "array";
  std::vector<std::string> parts;
  for (const Json& property : preview["properties"].items()) {
    const Json& value = property["value"];
    const std::string text = property["type"].string() == "string" ? value.dump() : value.string();
    parts.push_back(is_array ? text : concat(property["name"].string(), ": ", text));
  }
  if (preview["overflow"].boolean()) parts.emplace_back("…");
  return concat(is_array ? "[" : "{", join(parts, ", "), is_array ? "]" : "}");
}

std::string describe(const Json& remote) {
  if (const Json* value = remote.find("value")) return value->is_string() ? value->string() : value->dump();
  if (remote.contains("preview") && is_one_of(remote["subtype"].string(), {"", "array"}))
    return describe_preview(remote["preview"]);
  const std::string& description = remote[remote.contains("description") ? "description" : "type"].string();
  return description.substr(0, description.find("\n    at "));
}

}  // namespace

std::string exception_message(const Json& details) {
  return details.contains("exception") ? describe(details["exception"]) : details["text"].string();
}

std::string console_text(const Json& params) {
  std::vector<std::string> parts;
  for (const Json& argument : params["args"].items()) parts.push_back(describe(argument));
  return join(parts, " ");
}

void PageLog::add_console_call(const Json& params) {
  const std::string& type = params["type"].string();
  add_line(type == "warning" ? "warn" : type, console_text(params));
}

void PageLog::add_browser_entry(const Json& entry) {
  if (entry["level"].string() == "error" && !entry.contains("networkRequestId"))
    add_line("error", entry["text"].string());
}

void PageLog::add_exception(const Json& params) {
  const std::string message = exception_message(params["exceptionDetails"]);
  add_line("error", "Uncaught " + message);
  if (exceptions_.size() < max_exceptions) exceptions_.emplace_back(truncate_utf8(message, 500));
}

void PageLog::add_line(std::string_view level, std::string_view text) {
  ++line_count_;
  bytes_ +=
      lines_.emplace_back(concat("[", level.substr(0, 32), "] ", truncate_utf8(text, max_line_bytes), "\n"))
          .size();
  for (; bytes_ > max_log_bytes; ++dropped_) {
    bytes_ -= lines_.front().size();
    lines_.pop_front();
  }
}

std::string PageLog::lines_since(uint64_t count) const {
  const auto newer = static_cast<ptrdiff_t>(std::min<uint64_t>(line_count_ - count, lines_.size()));
  return join(std::ranges::subrange(lines_.end() - newer, lines_.end()), "");
}

std::string PageLog::drain() {
  std::string text = dropped_ > 0 ? concat("[", dropped_, " earlier messages dropped]\n") : "";
  text += join(std::exchange(lines_, {}), "");
  bytes_ = dropped_ = 0;
  return text;
}

}  // namespace skiff::driver
