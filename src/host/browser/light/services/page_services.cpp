#include "host/browser/light/services/page_services.h"

#include "base/strings.h"

namespace skiff::browser {
namespace {

using channel::Type;

Result<std::string> origin_in(const Json& params) {
  const std::string& origin = params["origin"].string();
  const auto url = url::Url::parse(origin);
  if (origin == "file://" || (url && url->is_http() && url->origin().serialize() == origin)) return origin;
  return fail(ErrorKind{"SecurityError"}, "this origin has no storage");
}

// A frame under another site has areas of its own.
std::string area_in(const Json& params) {
  const std::string& partition = params["partition"].string();
  return concat(params["area"].string(), partition.empty() ? "" : " ", partition);
}

Result<store::RecordStore::Name> collection_in(const Json& params) {
  return store::RecordStore::Name{TRY(origin_in(params)), area_in(params), params["name"].string()};
}

Result<Json> list_records(store::RecordStore& records, const Json& params) {
  Json collections = Json::array();
  for (const auto& [name, header] : TRY(records.list(TRY(origin_in(params)), area_in(params))))
    collections.push({{"name", name}, {"header", header}});
  return Json::object().set("collections", std::move(collections));
}

Result<Json> write_records(store::RecordStore& records, const Json& params, std::string_view body) {
  const store::RecordStore::Name name = TRY(collection_in(params));
  TRY(records.write(name, params["header"].string(), TRY(channel::parse_records(body))));
  return Json{{"revision", records.revision(name)}};
}

}  // namespace

PageServices::PageServices(EngineLink& link, const Resources& resources)
    : link_(link),
      context_(resources.context),
      web_storage_(link, resources.context, resources.tab_storage),
      sockets_(link, resources.network, resources.context.cookies) {}

PageServices::~PageServices() {
  context_.broadcast_listeners.erase(&link_);
  context_.locks.release_all(link_);
}

void PageServices::handle_call(uint32_t id, std::string_view method, const Json& params,
                               std::string_view body) {
  if (method != "records.read") return link_.send_outcome(Type::Reply, id, answer(id, method, params, body));
  if (const Result<void> sent = stream_records(id, params); !sent)
    link_.send_outcome(Type::Reply, id, std::unexpected(sent.error()));
}

Result<Json> PageServices::answer(uint32_t id, std::string_view method, const Json& params,
                                  std::string_view body) {
  if (method == "storage.load") return web_storage_.load(TRY(origin_in(params)), params);
  if (method == "records.list") return list_records(context_.records, params);
  if (method == "records.write") return write_records(context_.records, params, body);
  if (method == "locks.request") {
    const std::string name =
        concat(TRY(origin_in(params)), ' ', params["partition"].string(), ' ', params["name"].string());
    return Json{{"granted", TRY(context_.locks.request({&link_, id}, name, params["shared"].boolean(),
                                                       params["note"].string()))}};
  }

  const LockTable::Call lock{&link_, static_cast<uint32_t>(params["call"].integer())};
  if (method == "records.remove") {
    TRY(context_.records.remove(TRY(collection_in(params))));
  } else if (method == "locks.release") {
    if (context_.locks.release(lock)) link_.send_outcome(Type::End, lock.id, Json());
  } else if (method == "locks.decline") {
    context_.locks.decline(lock);
  } else {
    return fail(ErrorKind{"UnknownService"}, std::string(method));
  }
  return Json::object();
}

Result<void> PageServices::stream_records(uint32_t id, const Json& params) {
  const store::RecordStore::Name name = TRY(collection_in(params));
  const int64_t revision = context_.records.revision(name);
  std::optional<store::RecordStore::Contents> contents;
  if (params["revision"].integer(-1) != revision) contents = TRY(context_.records.read(name));
  link_.send_outcome(Type::Reply, id,
                     Json{{"revision", revision}, {"header", contents ? Json(contents->header) : Json()}});
  if (contents) link_.send(Type::Data, id, {}, contents->records);
  link_.send_outcome(Type::End, id, Json());
  return {};
}

void PageServices::handle_notice(std::string_view method, const Json& params, std::string_view bytes) {
  if (method == "websocket.send")
    return sockets_.send(static_cast<uint32_t>(params["call"].integer()), bytes);
  const Result<std::string> origin = origin_in(params);
  if (!origin) return;
  if (method == "storage.change") web_storage_.change(*origin, params);
  if (method == "broadcast.listen") context_.broadcast_listeners[&link_].insert(*origin);
  if (method == "broadcast.post") broadcast(*origin, params, bytes);
}

void PageServices::broadcast(const std::string& origin, const Json& params, std::string_view bytes) const {
  for (const auto& [listener, origins] : context_.broadcast_listeners)
    if (listener != &link_ && origins.contains(origin))
      listener->notify("broadcast.post", {{"origin", origin}, {"name", params["name"].string()}}, bytes);
}

void PageServices::cancel(uint32_t id) {
  sockets_.cancel(id);
  context_.locks.release({&link_, id});
}

}  // namespace skiff::browser
