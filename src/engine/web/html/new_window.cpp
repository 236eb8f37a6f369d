#include "engine/web/html/new_window.h"

#include "base/strings.h"
#include "engine/runtime/clock.h"
#include "engine/runtime/host_services.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {
namespace {

// Chromium's.
constexpr double activation_lasts_ms = 5000;

double active_until_ms = 0;

}  // namespace

void note_user_activation() { active_until_ms = runtime::page_time_ms() + activation_lasts_ms; }

void open_new_window(Document& source, const url::Url& url) {
  if (!url.is_http() || runtime::page_time_ms() > std::exchange(active_until_ms, 0))
    return source.global_scope().log_error(concat("Blocked a popup window for ", url.href(), '.'));
  runtime::notify_host("window.open", {{"url", url.href()}, {"initiatorUrl", source.url().href()}});
}

void close_own_window() { runtime::notify_host("window.close", {}); }

}  // namespace skiff::web
