#include "engine/web/html/download.h"

#include "base/strings.h"
#include "engine/runtime/host_services.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/sandbox.h"

namespace skiff::web {
namespace {

// The file goes to the host as one message.
constexpr size_t max_bytes = 128U << 20U;

Result<void> save(const WholeResponse& response, const std::string& name) {
  if (!response.head.is_ok()) return fail(concat("HTTP ", response.head.status));
  if (response.body.size() > max_bytes) return fail("it is over 128 MiB");
  const url::Url& url = response.head.url;
  runtime::notify_host("download.save",
                       {{"url", url.scheme() == "data" ? "data:" : url.href()},
                        {"name", name},
                        {"disposition", response.head.headers.get("content-disposition").value_or("")}},
                       response.body);
  return {};
}

}  // namespace

bool download(Document& source, const url::Url& url, std::string name) {
  if (url.scheme() != "data" && !url.origin().is_same_origin(source.origin())) return false;
  if (!sandbox_permits(source, "allow-downloads")) return true;
  GlobalScope& global = source.global_scope();
  fetch_whole(
      &global,
      {.url = url, .mode = RequestMode::Navigate, .destination = "download", .blob = resolve_blob_url(url)},
      [global = js::Persistent<GlobalScope>(&global),
       name = std::move(name)](const Result<WholeResponse>& response) {
        const Result<void> saved =
            response.and_then([&](const WholeResponse& whole) { return save(whole, name); });
        if (!saved) global->log_error(concat("The download failed: ", saved.error().message, '.'));
      });
  return true;
}

}  // namespace skiff::web
