#include "host/serve/cdp_relay.h"

#include "host/cdp/message.h"
#include "host/serve/commit_pacer.h"
#include "host/serve/web_socket.h"

namespace skiff::serve {
namespace {

class Relay {
 public:
  Relay(WebSocket& socket, browser::Browser& browser, RelayGroup& group, std::string page)
      : socket_(socket),
        group_(group),
        page_(std::move(page)),
        connection_(browser.connect(
            {std::bind_front(&Relay::from_browser, this), std::bind_front(&Relay::end, this)})) {
    group_.hang_ups.insert(&hang_up_);
  }
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay() { group_.hang_ups.erase(&hang_up_); }

  Task<> run() {
    Task<> pumping = pump();
    pumping.start();
    co_await ended_;
  }

 private:
  Task<> pump() {
    if (!page_.empty()) {
      connection_->send(
          cdp::command(1, "Target.attachToTarget", {{"targetId", page_}, {"flatten", true}}, {}));
      co_await attached_;
    }
    while (const std::optional<std::string> message = co_await socket_.receive()) from_client(*message);
    ended_.resolve();
  }

  void from_client(std::string_view message) {
    const Result<cdp::Envelope> command = cdp::Envelope::scan(message);
    if (command && command->id && command->method == "Browser.close") {
      pacer_.send(cdp::reply(*command->id, Json::object(), command->session));
      for (const auto* hang_up : group_.hang_ups) (*hang_up)();
      return group_.on_close();
    }
    if (command) pacer_.note_command(*command);
    const bool is_for_page = !page_.empty() && command && command->id && command->session.empty();
    connection_->send(is_for_page ? cdp::in_session(*command, session_) : message);
  }

  void from_browser(std::string_view message) {
    if (page_.empty()) return pacer_.send(message);
    const cdp::Envelope envelope = cdp::Envelope::scan(message).value_or(cdp::Envelope());
    if (session_.empty()) {
      if (envelope.id) finish_attaching(Json::parse(message).value_or(Json()));
    } else if (envelope.session == session_) {
      pacer_.send(cdp::without_session(message, session_));
    } else if (envelope.session.empty() && envelope.method == "Target.detachedFromTarget" &&
               envelope.params.contains(session_)) {
      // Later, so that the reply to the command that closed the page still goes out.
      closing_.start(0, [this] {
        pacer_.send(cdp::event("Inspector.detached", {{"reason", "target_closed"}}, {}));
        end("the page was closed");
      });
    } else {
      pacer_.send(message);
    }
  }

  void finish_attaching(const Json& reply) {
    session_ = reply["result"]["sessionId"].string();
    session_.empty() ? end(reply["error"]["message"].string()) : attached_.resolve();
  }

  void end(const std::string& reason) {
    pacer_.flush();
    socket_.close(WebSocket::CloseCode::GoingAway, reason);
    ended_.resolve();
  }

  WebSocket& socket_;
  CommitPacer pacer_{[this](std::string_view message) { socket_.send(message); }};
  RelayGroup& group_;
  std::function<void()> hang_up_ = [this] { end("the browser was closed"); };
  std::string page_;
  std::string session_;
  io::Promise<> attached_;
  io::Promise<> ended_;
  io::Timer closing_;
  std::unique_ptr<browser::Connection> connection_;
};

}  // namespace

Task<> relay_cdp(UpgradedConnection& connection, size_t max_message_bytes, browser::Browser& browser,
                 RelayGroup& group, std::string page) {
  WebSocket socket(connection, max_message_bytes);
  Relay relay(socket, browser, group, std::move(page));
  co_await relay.run();
}

}  // namespace skiff::serve
