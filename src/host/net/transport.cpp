#include "host/net/transport.h"

#include "base/strings.h"
#include "host/io/log.h"
#include "host/net/address_guard.h"
#include "host/net/challenge.h"
#include "host/net/content_coding.h"
#include "host/net/curl_multi.h"
#include "host/net/host_lookups.h"
#include "host/net/request_slots.h"

namespace skiff::net {
namespace {

constexpr size_t max_buffered_bytes = 1U << 20U;

ErrorKind cause_of(CURLcode code) {
  switch (code) {
    case CURLE_URL_MALFORMAT: return cause::invalid_url;
    case CURLE_COULDNT_RESOLVE_HOST: return cause::resolve_host;
    case CURLE_COULDNT_CONNECT: return cause::connect;
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_PROXY: return cause::proxy;
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_SSL_CERTPROBLEM:
    case CURLE_SSL_CLIENTCERT:
    case CURLE_SSL_CIPHER: return cause::tls;
    case CURLE_OPERATION_TIMEDOUT: return cause::timed_out;
    case CURLE_GOT_NOTHING: return cause::empty_response;
    case CURLE_PARTIAL_FILE: return cause::truncated;
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_HTTP2_STREAM: return cause::connection_lost;
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_WEIRD_SERVER_REPLY:
    case CURLE_TOO_LARGE:
    case CURLE_HTTP2: return cause::bad_response;
    default: return cause::other;
  }
}

size_t slot_count(const Options& options) {
  return options.max_concurrent > 0 ? options.max_concurrent : SIZE_MAX;
}

bool has_length(const Request& request) {
  return request.method != "HEAD" && (!request.body.empty() || is_one_of(request.method, {"POST", "PUT"}));
}

using HeaderList = std::unique_ptr<curl_slist, decltype([](curl_slist* list) { curl_slist_free_all(list); })>;

void append_line(HeaderList& list, const std::string& line) {
  list.reset(curl_slist_append(list.release(), line.c_str()));
}

// libcurl's callbacks only fill buffers here, so no task ever runs inside libcurl.
class Transfer final : public Body {
 public:
  Transfer(CurlMulti& multi, const Options& options, Request request, io::Semaphore::Permit slot,
           HostLookups::Turn lookup)
      : multi_(multi),
        options_(options),
        request_(std::move(request)),
        slot_(std::move(slot)),
        lookup_(std::move(lookup)) {
    configure_connection(handle_, options, request_.url.hostname());
    if (request_.ignores_certificate_errors) skip_certificate_checks(handle_);
    configure_request();
    configure_headers();
    watch_connecting();
    multi_.add(handle_, [this](CURLcode code) { finish(code); });
  }
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer() override {
    multi_.remove(handle_);
    curl_easy_cleanup(handle_);
  }

  Task<Result<Response>> head() {
    while (!has_head_ && !done_) co_await progress_.changed();
    if (has_head_) co_return std::move(head_);
    co_return std::unexpected(error_.value_or(Error{cause::truncated, "the response ended in its headers"}));
  }

  Task<Result<std::string>> read() override {
    while (buffer_.empty() && !done_) co_await progress_.changed();
    if (buffer_.empty() && error_) co_return std::unexpected(*error_);
    std::string part = std::exchange(buffer_, {});
    if (std::exchange(paused_, false) && !done_) curl_easy_pause(handle_, CURLPAUSE_CONT);
    co_return part;
  }

 private:
  template <class Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(handle_, option, value);
  }

  void configure_request() {
    const bool is_tls = request_.url.scheme() == "https";
    const bool allows_http2 = request_.allows_http2.value_or(options_.allow_http2);
    set(CURLOPT_URL, std::string(request_.url.href_without_fragment()).c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_PATH_AS_IS, 1L);
    set(CURLOPT_HTTP_VERSION, long{allows_http2 ? CURL_HTTP_VERSION_2TLS : CURL_HTTP_VERSION_1_1});
    set(CURLOPT_PIPEWAIT, long{is_tls && allows_http2});
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(request_.timeout.value_or(options_.timeout)));
    set(CURLOPT_BUFFERSIZE, 64L << 10U);
    set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    set(CURLOPT_ERRORBUFFER, error_text_.data());
    set(CURLOPT_HEADERFUNCTION, &on_header_line);
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_WRITEFUNCTION, &on_body_bytes);
    set(CURLOPT_WRITEDATA, this);
    if (request_.method == "HEAD") {
      set(CURLOPT_NOBODY, 1L);
    } else if (has_length(request_)) {
      set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request_.body.size()));
      set(CURLOPT_POSTFIELDS, request_.body.data());
    }
    set(CURLOPT_CUSTOMREQUEST, request_.method.c_str());
    if (!request_.credentials || !request_.credentials->is_digest) return;
    set(CURLOPT_HTTPAUTH, CURLAUTH_DIGEST);
    set(CURLOPT_USERNAME, request_.credentials->user.c_str());
    set(CURLOPT_PASSWORD, request_.credentials->password.c_str());
    awaits_nonce_ = true;
  }

  // To libcurl, "Name;" is an empty header and "Name:" removes one of its own.
  void configure_headers() {
    for (const auto& [name, value] : request_.headers)
      append_line(headers_, trim(value).empty() ? concat(name, ";") : concat(name, ": ", value));
    for (const std::string_view name : {"Expect", "Content-Type"})
      if (!find_header(request_.headers, name)) append_line(headers_, concat(name, ":"));
    set(CURLOPT_HTTPHEADER, headers_.get());
    if (options_.proxy_bearer_token.empty()) return;
    append_line(proxy_headers_, concat("Proxy-Authorization: Bearer ", options_.proxy_bearer_token));
    set(CURLOPT_PROXYHEADER, proxy_headers_.get());
  }

  void watch_connecting() {
    // libcurl's own limit would also count the wait for one of the host's connections.
    set(CURLOPT_CONNECTTIMEOUT_MS, long{INT32_MAX});
    for (const CURLoption data : {CURLOPT_RESOLVER_START_DATA, CURLOPT_SOCKOPTDATA, CURLOPT_PREREQDATA})
      set(data, this);
    set(CURLOPT_RESOLVER_START_FUNCTION, &on_lookup);
    set(CURLOPT_SOCKOPTFUNCTION, &on_socket);
    set(CURLOPT_PREREQFUNCTION, &on_connected);
  }

  static int on_lookup(void*, void*, void* self) {
    static_cast<Transfer*>(self)->limit_connecting();
    return 0;
  }

  // A new socket, like an old connection, shows that the name has an address.
  static int on_socket(void* self, curl_socket_t, curlsocktype) {
    static_cast<Transfer*>(self)->lookup_.report({});
    static_cast<Transfer*>(self)->limit_connecting();
    return CURL_SOCKOPT_OK;
  }

  static int on_connected(void* self, char*, char*, int, int) {
    static_cast<Transfer*>(self)->lookup_.report({});
    static_cast<Transfer*>(self)->connecting_.cancel();
    return CURL_PREREQFUNC_OK;
  }

  void limit_connecting() {
    if (options_.connect_timeout <= 0 || connecting_.is_running()) return;
    connecting_.start(options_.connect_timeout, [this] {
      multi_.remove(handle_);
      error_ = {cause::timed_out, concat("no connection within ", options_.connect_timeout, " ms")};
      finish(CURLE_OK);
    });
  }

  static size_t on_header_line(char* bytes, size_t, size_t size, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    if (!transfer.has_head_) transfer.add_header_line(std::string_view(bytes, size));
    return size;
  }

  void add_header_line(std::string_view raw) {
    const std::string_view line = trim(raw);
    if (head_.status == 0) {
      read_status_line(line);
    } else if (line.empty()) {
      end_head();
    } else if (is_ascii_whitespace(raw.front()) && !head_.headers.empty()) {
      head_.headers.back().value += concat(" ", line);
    } else if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
      head_.headers.emplace_back(std::string(trim(line.substr(0, colon))),
                                 std::string(trim(line.substr(colon + 1))));
    }
  }

  void read_status_line(std::string_view line) {
    const std::string_view rest = trim(line.substr(std::min(line.find(' '), line.size())));
    head_.status = static_cast<int>(parse_integer(rest.substr(0, 3)).value_or(0));
    head_.status_text = trim(rest.substr(std::min<size_t>(3, rest.size())));
    head_.protocol = line.starts_with("HTTP/2") ? "h2" : to_ascii_lower(line.substr(0, line.find(' ')));
  }

  void end_head() {
    // To answer a Digest challenge, libcurl first gets one of its own.
    const bool is_answered =
        std::exchange(awaits_nonce_, false) && challenge_in(head_).value_or(Challenge()).is_digest;
    if (head_.status < 200 || is_answered) {
      head_ = {};
      return;
    }
    const char* address = nullptr;
    long port = 0;
    curl_easy_getinfo(handle_, CURLINFO_PRIMARY_IP, &address);
    curl_easy_getinfo(handle_, CURLINFO_PRIMARY_PORT, &port);
    head_.remote_address = address ? address : "";
    head_.remote_port = static_cast<int>(port);
    head_.has_verified_certificate =
        request_.url.scheme() == "https" && options_.verify_tls && !request_.ignores_certificate_errors;
    has_head_ = true;
    progress_.notify();
  }

  static size_t on_body_bytes(char* bytes, size_t, size_t size, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    if (transfer.buffer_.size() >= max_buffered_bytes) {
      transfer.paused_ = true;
      return CURL_WRITEFUNC_PAUSE;
    }
    transfer.buffer_.append(bytes, size);
    transfer.progress_.notify();
    return size;
  }

  Error explain(CURLcode code) const {
    if (const std::optional<Error> refusal = guard_.refusal(code)) return *refusal;
    const std::string detail = error_text_[0] ? error_text_.data() : curl_easy_strerror(code);
    long tunnel_status = 0;
    curl_easy_getinfo(handle_, CURLINFO_HTTP_CONNECTCODE, &tunnel_status);
    if (tunnel_status >= 300) return {cause::proxy, detail};
    const ErrorKind kind = cause_of(code);
    return {has_head_ && kind == cause::connection_lost ? cause::truncated : kind, detail};
  }

  void finish(CURLcode code) {
    if (code != CURLE_OK) error_ = explain(code);
    if (code == CURLE_COULDNT_RESOLVE_HOST) lookup_.report(std::unexpected(explain(code)));
    lookup_ = {};
    connecting_.cancel();
    done_ = true;
    slot_.reset();
    progress_.notify();
  }

  CurlMulti& multi_;
  const Options& options_;
  Request request_;
  io::Semaphore::Permit slot_;
  HostLookups::Turn lookup_;
  CURL* handle_ = curl_easy_init();
  HeaderList headers_;
  HeaderList proxy_headers_;
  std::array<char, CURL_ERROR_SIZE> error_text_{};
  AddressGuard guard_{handle_, options_, request_.url.hostname()};

  io::Timer connecting_;
  io::Condition progress_;
  Response head_;
  std::string buffer_;
  std::optional<Error> error_;
  bool awaits_nonce_ = false;
  bool has_head_ = false;
  bool paused_ = false;
  bool done_ = false;
};

void add_own_headers(const Request& request, Headers& headers) {
  // Ranges count encoded bytes, and part of a compressed stream cannot be decoded.
  if (!find_header(headers, "Accept-Encoding"))
    headers.emplace_back("Accept-Encoding", find_header(headers, "Range") ? "identity" : accepted_codings);
  if (const auto& given = request.credentials; given && !given->is_digest)
    set_header(headers,
               {"Authorization", "Basic " + base64_encode(concat(given->user, ':', given->password))});
}

Result<void> validate(const Request& request) {
  if (!request.url.is_http())
    return fail(cause::unsupported_protocol, concat(request.url.scheme(), ": URLs cannot be loaded"));
  if (!is_token(request.method) || equals_ignoring_case(request.method, "CONNECT"))
    return fail(cause::invalid_request, "the method is not valid");
  for (const Header& header : request.headers)
    if (!is_valid(header))
      return fail(cause::invalid_request, concat("the header ", header.name, " is not valid"));
  return {};
}

}  // namespace

Headers headers_on_wire(const Request& request) {
  Headers headers = request.headers;
  headers.emplace_back("Host", std::string(request.url.host()));
  if (has_length(request)) headers.emplace_back("Content-Length", concat(request.body.size()));
  add_own_headers(request, headers);
  return headers;
}

Transport::Transport(const Options& options)
    : options_(options), slots_(slot_count(options)), lookups_(std::make_unique<HostLookups>()) {}

Transport::~Transport() = default;

Task<Result<Response>> Transport::send(Request request) {
  CO_UNWRAP(validate(request));
  if (log::is_enabled(log::Level::Info, "http"))
    log::info("http", concat(request.method, " ", request.url.href()));
  add_own_headers(request, request.headers);
  HostLookups::Turn lookup = CO_TRY(lookups_->wait_for(std::string(request.url.hostname())));
  io::Semaphore::Permit slot =
      co_await acquire_slot(slots_, slot_count(options_), std::string(request.url.host()));
  if (!multi_) multi_ = std::make_unique<CurlMulti>(options_);
  auto transfer =
      std::make_unique<Transfer>(*multi_, options_, std::move(request), std::move(slot), std::move(lookup));
  Response response = CO_TRY(transfer->head());
  response.body = decode_content(std::move(transfer), combined_header(response.headers, "Content-Encoding"),
                                 options_.max_response_bytes);
  co_return response;
}

}  // namespace skiff::net
