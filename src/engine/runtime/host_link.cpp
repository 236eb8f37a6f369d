#include "engine/runtime/host_link.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/atom.h"
#include "engine/runtime/event_loop.h"
#include "engine/runtime/host_services.h"
#include "engine/runtime/link_reader.h"
#include "engine/runtime/other_threads.h"
#include "engine/runtime/watchdog.h"

namespace skiff::runtime {
namespace {

using channel::Message;
using channel::Type;

constexpr size_t flush_threshold_bytes = 64U << 10U;

// Where the reader puts a call's messages: in a loop, or in a lane that a blocked thread watches.
struct Route {
  EventLoop* loop = nullptr;
  std::deque<Message>* lane = nullptr;
};

struct Link {
  int socket = -1;
  LinkHandlers handlers;
  EventLoop* main_loop = nullptr;
  std::optional<LinkReader> reader;

  std::mutex write_mutex;
  std::string unsent;

  std::mutex mutex;
  std::condition_variable arrived;
  std::unordered_map<CallId, Route> routes;
  CallId last_call = 0;
  std::deque<Message> for_main_loop;
};

Link& the_link() {
  static auto& link = *new Link;
  return link;
}

struct PendingCall {
  CallKind kind;
  std::shared_ptr<CallListener> listener;
  size_t uncredited_bytes = 0;
  bool is_paused = false;
};
thread_local std::unordered_map<CallId, PendingCall> pending_calls;

void send(Type type, uint32_t id, std::string_view json, std::string_view bytes = {}) {
  Link& link = the_link();
  std::unique_lock lock(link.write_mutex);
  channel::encode(link.unsent, type, id, json, bytes);
  const bool is_large = link.unsent.size() > flush_threshold_bytes;
  lock.unlock();
  // A request should be on the wire while the script that made it goes on.
  if (is_large || type == Type::Call || type == Type::Credit) flush_to_host();
}

bool is_main_thread() { return &EventLoop::current() == the_link().main_loop; }

// Returns when a message may have been routed. `lock` holds the link's mutex.
void await_arrival(std::unique_lock<std::mutex>& lock) {
  if (!is_main_thread()) return the_link().arrived.wait(lock);
  lock.unlock();
  the_link().reader->read(std::numeric_limits<double>::infinity());
  lock.lock();
}

CallId start_call(Route route, std::string_view method, Json params, std::string_view body) {
  Link& link = the_link();
  if (link.reader && !is_main_thread()) link.reader->read_eagerly();
  std::unique_lock lock(link.mutex);
  const CallId id = ++link.last_call;
  link.routes[id] = route;
  lock.unlock();
  send(Type::Call, id, Json{{"method", method}}.set("params", std::move(params)).dump(), body);
  return id;
}

void drop_route(CallId id) {
  const std::scoped_lock lock(the_link().mutex);
  the_link().routes.erase(id);
}

Result<Json> read_outcome(const Message& message) {
  Json outcome = TRY(Json::parse(message.json));
  const Json* error = outcome.find("error");
  if (!error) return outcome.take("result");
  // A kind's name must outlive its error, as an atom's text does.
  return fail(ErrorKind{Atom((*error)["kind"].string()).view()}, (*error)["message"].string());
}

void grant_credit(CallId id, PendingCall& call) {
  if (call.is_paused || call.uncredited_bytes < channel::stream_window_bytes / 4) return;
  send(Type::Credit, id, std::to_string(std::exchange(call.uncredited_bytes, 0)));
}

// Tells the listener, after calling `finish` if this is the call's last message.
void deliver(Message message, PendingCall& call, const std::function<void()>& finish) {
  const std::shared_ptr<CallListener> listener = call.listener;
  if (message.type == Type::Data) {
    call.uncredited_bytes += message.bytes.size();
    grant_credit(message.id, call);
    return listener->on_data(std::move(message.bytes));
  }
  Result<Json> outcome = read_outcome(message);
  if (message.type == Type::End || !outcome || call.kind == CallKind::ReplyOnly) finish();
  if (message.type == Type::Reply)
    listener->on_reply(std::move(outcome));
  else
    listener->on_end(outcome.transform([](const Json&) {}));
}

void deliver_in_loop(Message message) {
  const CallId id = message.id;
  const auto call = pending_calls.find(id);
  if (call == pending_calls.end()) return;
  deliver(std::move(message), call->second, [id] {
    pending_calls.erase(id);
    drop_route(id);
  });
}

void post_delivery(EventLoop& loop, Message message) {
  // A worker counts as busy from now, not only from when it wakes.
  std::optional<other_threads::Work> work;
  if (&loop != the_link().main_loop) work.emplace();
  loop.post_from_any_thread([message = std::move(message), work = std::move(work)] mutable {
    deliver_in_loop(std::move(message));
  });
}

void call_and_wait(CallKind kind, std::string_view method, Json params, std::string_view body,
                   CallListener& listener) {
  Link& link = the_link();
  const watchdog::Pause pause;
  std::deque<Message> lane;
  const CallId id = start_call({.lane = &lane}, method, std::move(params), body);
  PendingCall call{kind, {std::shared_ptr<void>(), &listener}};
  for (bool is_finished = false; !is_finished;) {
    std::unique_lock lock(link.mutex);
    while (lane.empty()) await_arrival(lock);
    Message message = std::move(lane.front());
    lane.pop_front();
    lock.unlock();
    deliver(std::move(message), call, [&is_finished] { is_finished = true; });
  }
  drop_route(id);
}

void take_main_loop_message() {
  Link& link = the_link();
  std::unique_lock lock(link.mutex);
  // wait_for_cdp() may have taken it.
  if (link.for_main_loop.empty()) return;
  Message message = std::move(link.for_main_loop.front());
  link.for_main_loop.pop_front();
  lock.unlock();
  link.handlers.on_message(std::move(message));
}

void route(Message message) {
  Link& link = the_link();
  if (message.type == Type::Cdp) link.handlers.on_urgent_cdp(message.json);
  const std::scoped_lock lock(link.mutex);
  if (message.type == Type::Start || message.type == Type::Cdp || message.type == Type::Notice) {
    link.for_main_loop.push_back(std::move(message));
    link.main_loop->post_from_any_thread(take_main_loop_message);
  } else if (const auto found = link.routes.find(message.id); found != link.routes.end()) {
    if (found->second.lane)
      found->second.lane->push_back(std::move(message));
    else
      post_delivery(*found->second.loop, std::move(message));
  }
  link.arrived.notify_all();
}

}  // namespace

void connect_to_host(int socket, LinkHandlers handlers) {
  Link& link = the_link();
  link.socket = socket;
  link.handlers = std::move(handlers);
  link.main_loop = &EventLoop::current();
  link.main_loop->set_input(link.reader.emplace(socket, route, link.handlers.on_tick));
}

void send_cdp(std::string_view json) { send(Type::Cdp, 0, json); }

void flush_to_host() {
  Link& link = the_link();
  const std::scoped_lock lock(link.write_mutex);
  for (std::string_view rest = link.unsent; !rest.empty() && link.socket >= 0;) {
    const ssize_t sent = ::send(link.socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      rest.remove_prefix(sent);
    } else if (errno == EAGAIN) {
      pollfd watched{.fd = link.socket, .events = POLLOUT};
      poll(&watched, 1, -1);
    } else if (errno != EINTR) {
      _exit(0);
    }
  }
  link.unsent.clear();
  if (link.unsent.capacity() > 4 * flush_threshold_bytes) link.unsent.shrink_to_fit();
}

std::string wait_for_cdp(const std::function<bool(std::string_view)>& is_wanted) {
  const auto judge = [&](const Message& each) {
    return is_wanted(each.json) ? Verdict::Take : Verdict::Leave;
  };
  return wait_for_message(judge).value_or(Message()).json;
}

std::optional<Message> wait_for_message(const std::function<Verdict(const Message&)>& judge) {
  Link& link = the_link();
  flush_to_host();
  const watchdog::Pause pause;
  std::unique_lock lock(link.mutex);
  for (;; await_arrival(lock)) {
    for (auto each = link.for_main_loop.begin(); each != link.for_main_loop.end(); ++each) {
      const Verdict verdict = judge(*each);
      if (verdict == Verdict::LeaveAndStop) return std::nullopt;
      if (verdict == Verdict::Leave) continue;
      Message message = std::move(*each);
      link.for_main_loop.erase(each);
      return message;
    }
  }
}

CallId call_host(CallKind kind, std::string_view method, Json params, std::string_view body,
                 std::shared_ptr<CallListener> listener) {
  const CallId id = start_call({.loop = &EventLoop::current()}, method, std::move(params), body);
  pending_calls.emplace(id, PendingCall{kind, std::move(listener)});
  return id;
}

void cancel_call(CallId call) {
  // The listener's destructor may cancel calls too, so it runs after the table is settled.
  const auto cancelled = pending_calls.extract(call);
  if (cancelled.empty()) return;
  drop_route(call);
  send(Type::Cancel, call, {});
}

void cancel_calls_of_this_thread() {
  while (!pending_calls.empty()) cancel_call(pending_calls.begin()->first);
  flush_to_host();
}

void set_stream_paused(CallId call, bool paused) {
  const auto found = pending_calls.find(call);
  if (found == pending_calls.end()) return;
  found->second.is_paused = paused;
  grant_credit(call, found->second);
}

Result<Json> call_host_and_wait(std::string_view method, Json params, std::string_view body) {
  struct Keeper final : CallListener {
    void on_reply(Result<Json> outcome) override { reply = std::move(outcome); }
    Result<Json> reply;
  } keeper;
  call_and_wait(CallKind::ReplyOnly, method, std::move(params), body, keeper);
  return std::move(keeper.reply);
}

void stream_from_host_and_wait(std::string_view method, Json params, std::string_view body,
                               CallListener& listener) {
  call_and_wait(CallKind::Stream, method, std::move(params), body, listener);
}

void notify_host(std::string_view method, Json params, std::string_view bytes) {
  send(Type::Notice, 0, Json{{"method", method}}.set("params", std::move(params)).dump(), bytes);
}

}  // namespace skiff::runtime
