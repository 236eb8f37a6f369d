#include "engine/web/storage/storage_area.h"

#include "base/channel.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "engine/runtime/host_services.h"
#include "engine/web/storage/storage.h"

namespace skiff::web {
namespace {

size_t units_of(std::string_view key, const std::optional<std::string>& value) {
  return value ? utf16_length(key) + utf16_length(*value) : 0;
}

Json to_json(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

std::optional<std::string> to_optional(const Json& text) {
  return text.is_string() ? std::optional(text.string()) : std::nullopt;
}

}  // namespace

StorageArea& StorageArea::of(std::string_view kind, const std::string& origin, const std::string& partition) {
  static auto& areas = *new std::map<std::string, StorageArea>;
  return areas.try_emplace(concat(kind, ' ', origin, ' ', partition), kind, origin, partition).first->second;
}

StorageArea::Listeners& StorageArea::listeners() {
  static auto& all = *new Listeners;
  return all;
}

const StorageArea::Items& StorageArea::items() {
  if (items_) return *items_;
  items_.emplace();
  cursor_.reset();
  used_units_ = 0;
  const Json loaded = runtime::call_host_and_wait(
                          "storage.load", {{"kind", kind_}, {"origin", origin_}, {"partition", partition_}})
                          .value_or(Json());
  for (const Json& item : loaded["items"].items())
    apply({.key = item.at(0).string(), .new_value = item.at(1).string()});
  return *items_;
}

const std::string* StorageArea::key_at(size_t index) {
  if (index >= items().size()) return nullptr;
  const auto [from_index, from] = cursor_.value_or(std::pair(size_t{0}, items().begin()));
  cursor_.emplace(index, std::next(from, static_cast<ptrdiff_t>(index - from_index)));
  return &cursor_->second->first;
}

Result<void> StorageArea::change(StorageChange change, const Storage* source) {
  if (change.key) {
    if (const auto found = items().find(*change.key); found != items().end())
      change.old_value = found->second;
    if (change.old_value == change.new_value) return {};
    const size_t before = units_of(*change.key, change.old_value);
    const size_t after = units_of(*change.key, change.new_value);
    if (after > before && used_units_ + after - before > channel::web_storage_quota_units)
      return fail(DomError::QuotaExceeded,
                  concat("Setting the value of '", *change.key, "' exceeded the quota."));
  } else if (items().empty()) {
    return {};
  }
  apply(change);
  ++changes_sent_;
  runtime::notify_host("storage.change", {{"kind", kind_},
                                          {"origin", origin_},
                                          {"partition", partition_},
                                          {"key", to_json(change.key)},
                                          {"value", to_json(change.new_value)},
                                          {"url", change.url}});
  announce(change, source);
  return {};
}

void StorageArea::receive_from_host(const Json& params) {
  const StorageChange change{to_optional(params["key"]), to_optional(params["oldValue"]),
                             to_optional(params["value"]), params["url"].string()};
  // A change of ours that crossed this one came later, so only the host knows the outcome.
  if (params["changesSeen"].integer(-1) != changes_sent_) items_.reset();
  if (items_) apply(change);
  if (params.contains("url")) announce(change, nullptr);
}

void StorageArea::apply(const StorageChange& change) {
  cursor_.reset();
  if (!change.key) {
    items_->clear();
    used_units_ = 0;
    return;
  }
  if (auto old = items_->extract(*change.key)) used_units_ -= units_of(old.key(), std::move(old.mapped()));
  if (change.new_value) items_->emplace(*change.key, *change.new_value);
  used_units_ += units_of(*change.key, change.new_value);
}

void StorageArea::announce(const StorageChange& change, const Storage* source) const {
  for (const auto& [owner, listener] : listeners()) listener(*this, change);
  for (Storage* view : views)
    if (view != source) view->queue_event(change);
}

void receive_storage_change(const Json& params) {
  StorageArea::of("local", params["origin"].string()).receive_from_host(params);
}

}  // namespace skiff::web
