#include "host/net/curl_multi.h"

#include <openssl/ssl.h>

#include <mutex>

#include "base/startup_pages.h"
#include "host/io/files.h"
#include "host/io/process.h"

namespace skiff::net {

TrustStore find_system_trust_store() {
  TrustStore chosen{io::environment_variable("SSL_CERT_FILE").value_or(""),
                    io::environment_variable("SSL_CERT_DIR").value_or("")};
  if (!chosen.file.empty() || !chosen.folder.empty()) return chosen;
  // Systems with this bundle index the folder too, which spares parsing every certificate.
  if (io::exists("/etc/ssl/certs/ca-certificates.crt") && io::exists("/etc/ssl/certs/4042bcee.0"))
    return {.folder = "/etc/ssl/certs"};
  for (const char* bundle : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                             "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"})
    if (io::exists(bundle)) return {.file = bundle};
  return {.folder = "/etc/ssl/certs"};
}

namespace {

const char* or_null(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

// Many servers hang up without TLS's closing alert, which browsers take as an ordinary end. A body with a
// length, or in chunks, is still checked.
CURLcode tolerate_abrupt_close(CURL*, void* context, void*) {
  SSL_CTX_set_options(static_cast<SSL_CTX*>(context), SSL_OP_IGNORE_UNEXPECTED_EOF);
  return CURLE_OK;
}

void configure_trust(CURL* transfer, const Options& options) {
  static const TrustStore system = find_system_trust_store();
  const std::string& own = options.trusted_certificates;
  const char* file = own.empty() ? or_null(system.file) : nullptr;
  const char* folder = own.empty() ? or_null(system.folder) : nullptr;
  curl_easy_setopt(transfer, CURLOPT_CAINFO, file);
  curl_easy_setopt(transfer, CURLOPT_CAPATH, folder);
  curl_easy_setopt(transfer, CURLOPT_PROXY_CAINFO, file);
  curl_easy_setopt(transfer, CURLOPT_PROXY_CAPATH, folder);
  if (!own.empty()) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): libcurl only reads it
    curl_blob blob{const_cast<char*>(own.data()), own.size(), CURL_BLOB_NOCOPY};
    curl_easy_setopt(transfer, CURLOPT_CAINFO_BLOB, &blob);
    curl_easy_setopt(transfer, CURLOPT_PROXY_CAINFO_BLOB, &blob);
  }
  if (options.verify_tls) return;
  for (const CURLoption check : {CURLOPT_SSL_VERIFYPEER, CURLOPT_SSL_VERIFYHOST, CURLOPT_PROXY_SSL_VERIFYPEER,
                                 CURLOPT_PROXY_SSL_VERIFYHOST})
    curl_easy_setopt(transfer, check, 0L);
}

}  // namespace

void skip_certificate_checks(CURL* transfer) {
  curl_easy_setopt(transfer, CURLOPT_SSL_VERIFYPEER, 0L);
  curl_easy_setopt(transfer, CURLOPT_SSL_VERIFYHOST, 0L);
}

void configure_connection(CURL* transfer, const Options& options, std::string_view host) {
  curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
  // libcurl would keep every name for a minute, and a batch meets thousands in that time.
  if (options.pacer) curl_easy_setopt(transfer, CURLOPT_DNS_CACHE_TIMEOUT, 5L);
  curl_easy_setopt(transfer, CURLOPT_SSL_CTX_FUNCTION, tolerate_abrupt_close);
  curl_easy_setopt(transfer, CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(options.connect_timeout));
  if (!options.proxy.empty()) {
    curl_easy_setopt(transfer, CURLOPT_PROXY, options.proxy.c_str());
    curl_easy_setopt(transfer, CURLOPT_NOPROXY, "");
  } else if (is_loopback_host(host)) {
    curl_easy_setopt(transfer, CURLOPT_PROXY, "");
  }
  configure_trust(transfer, options);
}

CurlMulti::CurlMulti(const Options& options)
    : multi_((curl_global_init(CURL_GLOBAL_DEFAULT), curl_multi_init())) {
  curl_multi_setopt(multi_, CURLMOPT_SOCKETFUNCTION, &on_socket);
  curl_multi_setopt(multi_, CURLMOPT_SOCKETDATA, this);
  curl_multi_setopt(multi_, CURLMOPT_TIMERFUNCTION, &on_timeout);
  curl_multi_setopt(multi_, CURLMOPT_TIMERDATA, this);
  curl_multi_setopt(multi_, CURLMOPT_MAX_HOST_CONNECTIONS, static_cast<long>(options.max_host_connections));
  curl_multi_setopt(multi_, CURLMOPT_MAXCONNECTS, 256L);
  // Starting TLS is the last part of the host's start-up.
  static std::once_flag released;
  std::call_once(released, release_startup_pages);
}

CurlMulti::~CurlMulti() {
  curl_multi_setopt(multi_, CURLMOPT_SOCKETFUNCTION, nullptr);
  watchers_.clear();
  curl_multi_cleanup(multi_);
}

void CurlMulti::add(CURL* transfer, std::function<void(CURLcode)> on_done, WhenDone when_done) {
  transfers_.try_emplace(transfer, std::move(on_done), when_done);
  curl_multi_add_handle(multi_, transfer);
}

void CurlMulti::remove(CURL* transfer) {
  if (transfers_.erase(transfer) > 0) curl_multi_remove_handle(multi_, transfer);
}

int CurlMulti::on_socket(CURL* transfer, curl_socket_t socket, int wanted, void* self, void* unused) {
  auto* multi = static_cast<CurlMulti*>(self);
  if (wanted == CURL_POLL_REMOVE) {
    multi->watchers_.erase(socket);
    return 0;
  }
  const auto on_ready = [multi, socket](io::Readiness readiness) {
    multi->advance(socket, readiness == io::Readiness::Readable ? CURL_CSELECT_IN : CURL_CSELECT_OUT);
  };
  io::FdWatcher& watcher = multi->watchers_.try_emplace(socket, socket, on_ready).first->second;
  watcher.watch(io::Readiness::Readable, wanted == CURL_POLL_IN || wanted == CURL_POLL_INOUT);
  watcher.watch(io::Readiness::Writable, wanted == CURL_POLL_OUT || wanted == CURL_POLL_INOUT);
  return 0;
}

int CurlMulti::on_timeout(CURLM* handle, long delay, void* self) {
  auto* multi = static_cast<CurlMulti*>(self);
  if (delay < 0)
    multi->timer_.cancel();
  else
    multi->timer_.start(delay, [multi] { multi->advance(CURL_SOCKET_TIMEOUT, 0); });
  return 0;
}

void CurlMulti::advance(curl_socket_t socket, int events) {
  int remaining = 0;
  curl_multi_socket_action(multi_, socket, events, &remaining);
  while (const CURLMsg* message = curl_multi_info_read(multi_, &remaining)) {
    CURL* transfer = message->easy_handle;
    if (message->msg != CURLMSG_DONE) continue;
    const auto [on_done, when_done] = transfers_.at(transfer);
    on_done(message->data.result);
    if (when_done == WhenDone::Remove) remove(transfer);
  }
}

}  // namespace skiff::net
