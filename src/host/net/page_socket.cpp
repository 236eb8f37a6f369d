#include "host/net/page_socket.h"

#include <openssl/sha.h>

#include "base/strings.h"
#include "host/io/async.h"
#include "host/io/fd.h"
#include "host/net/address_guard.h"
#include "host/net/curl_multi.h"

namespace skiff::net {
namespace {

constexpr size_t max_message_bytes = 256U << 20U;

using Handle = std::unique_ptr<CURL, decltype([](CURL* handle) { curl_easy_cleanup(handle); })>;
using Lines = std::unique_ptr<curl_slist, decltype([](curl_slist* list) { curl_slist_free_all(list); })>;

void append_line(Lines& lines, const std::string& line) {
  lines.reset(curl_slist_append(lines.release(), line.c_str()));
}

// https://www.rfc-editor.org/rfc/rfc6455#section-4.2.2
std::string acceptance_of(std::string_view key) {
  const std::string text = concat(key, "258EAFA5-E914-47DA-95CA-C5AB0DC85B11");
  std::string digest(SHA_DIGEST_LENGTH, '\0');
  SHA1(reinterpret_cast<const uint8_t*>(text.data()), text.size(), reinterpret_cast<uint8_t*>(digest.data()));
  return base64_encode(digest);
}

class CurlPageSocket final : public PageSocket {
  using Kind = Message::Kind;

 public:
  CurlPageSocket(const Options& options, const Request& request)
      : multi_(options), guard_(handle_.get(), options, request.url.hostname()) {
    configure_connection(handle_.get(), options, request.url.hostname());
    if (request.ignores_certificate_errors) skip_certificate_checks(handle_.get());
    for (const auto& [name, value] : request.headers) append_line(headers_, concat(name, ": ", value));
    append_line(headers_, concat("Sec-WebSocket-Key: ", key_));
    if (!options.proxy_bearer_token.empty())
      append_line(proxy_headers_, concat("Proxy-Authorization: Bearer ", options.proxy_bearer_token));
    set(CURLOPT_URL, request.url.href().c_str());
    set(CURLOPT_PROTOCOLS_STR, "ws,wss");
    set(CURLOPT_PATH_AS_IS, 1L);
    set(CURLOPT_HTTPPROXYTUNNEL, 1L);
    set(CURLOPT_HTTPHEADER, headers_.get());
    set(CURLOPT_PROXYHEADER, proxy_headers_.get());
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(options.timeout));
    set(CURLOPT_CONNECT_ONLY, 2L);
  }
  ~CurlPageSocket() override {
    watcher_.reset();
    multi_.remove(handle_.get());
  }

  Task<Result<Headers>> handshake() override {
    const io::Promise<CURLcode> done;
    multi_.add(handle_.get(), [done](CURLcode code) { done.resolve(code); }, CurlMulti::WhenDone::Keep);
    const CURLcode code = co_await done;
    if (const std::optional<Error> refusal = guard_.refusal(code)) co_return std::unexpected(*refusal);
    long status = 0;
    curl_easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &status);
    if (status >= 200)
      co_return fail(cause::bad_response,
                     concat("Error during WebSocket handshake: Unexpected response code: ", status));
    if (code != CURLE_OK) co_return fail(cause::connect, curl_easy_strerror(code));

    Headers headers;
    for (curl_header* each = nullptr;
         (each = curl_easy_nextheader(handle_.get(), CURLH_HEADER | CURLH_1XX, -1, each));)
      headers.emplace_back(each->name, each->value);
    curl_socket_t socket = CURL_SOCKET_BAD;
    curl_easy_getinfo(handle_.get(), CURLINFO_ACTIVESOCKET, &socket);
    if (socket == CURL_SOCKET_BAD || find_header(headers, "Sec-WebSocket-Accept") != acceptance_of(key_))
      co_return fail(cause::bad_response, "the server did not accept the WebSocket");
    watcher_ = std::make_unique<io::FdWatcher>(socket, [this](io::Readiness readiness) {
      watcher_->watch(readiness, false);
      ready_.notify();
    });
    co_return headers;
  }

  Task<Result<Message>> receive() override {
    static std::array<char, 64U << 10U> buffer;
    for (std::string bytes; bytes.size() <= max_message_bytes;) {
      size_t size = 0;
      const curl_ws_frame* frame = nullptr;
      const CURLcode code = curl_ws_recv(handle_.get(), buffer.data(), buffer.size(), &size, &frame);
      if (code == CURLE_AGAIN) {
        co_await when(io::Readiness::Readable);
        continue;
      }
      if (code != CURLE_OK) co_return fail(cause::connection_lost, curl_easy_strerror(code));
      if (frame->flags & (CURLWS_PING | CURLWS_PONG)) continue;
      // A close frame may interrupt a fragmented message.
      if ((frame->flags & CURLWS_CLOSE) && frame->offset == 0) bytes.clear();
      bytes.append(buffer.data(), size);
      if (frame->bytesleft > 0 || (frame->flags & CURLWS_CONT)) continue;
      const Kind kind = frame->flags & CURLWS_TEXT ? Kind::Text : Kind::Binary;
      co_return Message{frame->flags & CURLWS_CLOSE ? Kind::Close : kind, std::move(bytes)};
    }
    co_return fail(cause::too_large, "a WebSocket message is too large");
  }

  Task<Result<void>> send(Message message) override {
    const unsigned flags = message.kind == Kind::Text     ? CURLWS_TEXT
                           : message.kind == Kind::Binary ? CURLWS_BINARY
                                                          : CURLWS_CLOSE;
    for (std::string_view rest = message.bytes;;) {
      size_t sent = 0;
      const CURLcode code = curl_ws_send(handle_.get(), rest.data(), rest.size(), &sent, 0, flags);
      rest.remove_prefix(sent);
      if (code == CURLE_OK && rest.empty()) co_return {};
      if (code != CURLE_OK && code != CURLE_AGAIN)
        co_return fail(cause::connection_lost, curl_easy_strerror(code));
      co_await when(io::Readiness::Writable);
    }
  }

 private:
  template <class Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(handle_.get(), option, value);
  }

  io::Promise<> when(io::Readiness readiness) {
    watcher_->watch(readiness, true);
    return ready_.changed();
  }

  // Its own, so that sockets do not use up the connections that a host may have.
  CurlMulti multi_;
  Lines headers_;
  Lines proxy_headers_;
  Handle handle_{curl_easy_init()};
  AddressGuard guard_;
  std::string key_ = base64_encode(io::random_hex(8));
  io::Condition ready_;
  std::unique_ptr<io::FdWatcher> watcher_;
};

}  // namespace

std::unique_ptr<PageSocket> PageSocket::create(const Options& options, const Request& request) {
  return std::make_unique<CurlPageSocket>(options, request);
}

}  // namespace skiff::net
