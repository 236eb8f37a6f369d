#include "host/net/websocket.h"

#include "host/net/curl_multi.h"

namespace skiff::net {
namespace {

using Handle = std::unique_ptr<CURL, decltype([](CURL* handle) { curl_easy_cleanup(handle); })>;

class CurlWebSocket final : public WebSocket {
 public:
  CurlWebSocket(Handle handle, int socket, std::function<void(std::string)> on_message,
                std::function<void()> on_close)
      : handle_(std::move(handle)),
        watcher_(
            socket,
            [this](io::Readiness readiness) { readiness == io::Readiness::Readable ? receive() : flush(); }),
        on_message_(std::move(on_message)),
        on_close_(std::move(on_close)) {
    watcher_.watch(io::Readiness::Readable, true);
  }

  void send(std::string message) override {
    unsent_.push_back(std::move(message));
    flush();
  }

 private:
  void flush() {
    while (!unsent_.empty()) {
      std::string& rest = unsent_.front();
      size_t sent = 0;
      const CURLcode code = curl_ws_send(handle_.get(), rest.data(), rest.size(), &sent, 0, CURLWS_TEXT);
      rest.erase(0, sent);
      if (code == CURLE_AGAIN) break;
      if (code != CURLE_OK || rest.empty()) unsent_.pop_front();
    }
    watcher_.watch(io::Readiness::Writable, !unsent_.empty());
  }

  void receive() {
    static std::array<char, 64U << 10U> buffer;
    for (;;) {
      size_t size = 0;
      const curl_ws_frame* frame = nullptr;
      const CURLcode code = curl_ws_recv(handle_.get(), buffer.data(), buffer.size(), &size, &frame);
      if (code == CURLE_AGAIN) return;
      if (code != CURLE_OK || (frame->flags & CURLWS_CLOSE) != 0) break;
      if ((frame->flags & CURLWS_TEXT) == 0) continue;
      partial_.append(buffer.data(), size);
      if (frame->bytesleft == 0 && (frame->flags & CURLWS_CONT) == 0)
        on_message_(std::exchange(partial_, {}));
    }
    watcher_.watch(io::Readiness::Readable, false);
    on_close_();
  }

  Handle handle_;
  io::FdWatcher watcher_;
  std::function<void(std::string)> on_message_;
  std::function<void()> on_close_;
  std::deque<std::string> unsent_;
  std::string partial_;
};

}  // namespace

Result<std::unique_ptr<WebSocket>> WebSocket::connect(const url::Url& url, const Options& options,
                                                      std::function<void(std::string)> on_message,
                                                      std::function<void()> on_close) {
  Handle handle(curl_easy_init());
  configure_connection(handle.get(), options, url.hostname());
  curl_easy_setopt(handle.get(), CURLOPT_URL, url.href().c_str());
  curl_easy_setopt(handle.get(), CURLOPT_PROTOCOLS_STR, "ws,wss");
  curl_easy_setopt(handle.get(), CURLOPT_TIMEOUT_MS, static_cast<long>(options.timeout));
  curl_easy_setopt(handle.get(), CURLOPT_CONNECT_ONLY, 2L);
  const CURLcode code = curl_easy_perform(handle.get());
  if (code != CURLE_OK) return fail(cause::connect, curl_easy_strerror(code));
  curl_socket_t socket = CURL_SOCKET_BAD;
  curl_easy_getinfo(handle.get(), CURLINFO_ACTIVESOCKET, &socket);
  return std::make_unique<CurlWebSocket>(std::move(handle), socket, std::move(on_message),
                                         std::move(on_close));
}

}  // namespace skiff::net
