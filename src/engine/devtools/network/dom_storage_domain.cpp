#include "base/strings.h"
#include "engine/devtools/network/domains.h"
#include "engine/page/page.h"
#include "engine/web/storage/storage.h"

namespace skiff::devtools {
namespace {

class DomStorageDomain final : public Domain {
 public:
  using Domain::Domain;
  ~DomStorageDomain() override { web::StorageArea::listeners().erase(this); }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"enable", &DomStorageDomain::enable},
                     {"disable", &DomStorageDomain::disable},
                     {"getDOMStorageItems", &DomStorageDomain::get_items},
                     {"setDOMStorageItem", &DomStorageDomain::set_item},
                     {"removeDOMStorageItem", &DomStorageDomain::remove_item},
                     {"clear", &DomStorageDomain::clear}});
  }

 private:
  Outcome enable(const Command&) {
    is_enabled_ = true;
    web::StorageArea::listeners()[this] = [this](const web::StorageArea& area,
                                                 const web::StorageChange& change) { show(area, change); };
    return {};
  }

  Outcome disable(const Command&) {
    is_enabled_ = false;
    web::StorageArea::listeners().erase(this);
    return {};
  }

  Result<web::StorageArea*> area_of(const Command& command) const {
    const Json& id = command.params["storageId"];
    // A storage key is an origin, a slash, and perhaps a partition.
    const std::string& name = id[id.contains("storageKey") ? "storageKey" : "securityOrigin"].string();
    for (const page::Frame* frame : page().frames()) {
      const Result<std::string> origin = web::storage_origin(frame->window());
      if (origin && concat(name, '/').starts_with(concat(*origin, '/')))
        return &web::storage_area_of(frame->window(), id["isLocalStorage"].boolean() ? "local" : "session");
    }
    return fail("Frame not found for the given storage id");
  }

  Outcome get_items(const Command& command) {
    Json entries = Json::array();
    for (const auto& [key, value] : TRY(area_of(command))->items()) entries.push(Json::Array{key, value});
    return Json::object().set("entries", std::move(entries));
  }

  Outcome apply(const Command& command, web::StorageChange change) const {
    TRY(TRY(area_of(command))->change(std::move(change), /*source=*/nullptr));
    return {};
  }

  Outcome set_item(const Command& command) {
    return apply(command, {.key = TRY(command.string("key")), .new_value = TRY(command.string("value"))});
  }
  Outcome remove_item(const Command& command) { return apply(command, {.key = TRY(command.string("key"))}); }
  Outcome clear(const Command& command) { return apply(command, {}); }

  void show(const web::StorageArea& area, const web::StorageChange& change) const {
    const auto uses_area = [&area](const page::Frame* frame) {
      return &web::storage_area_of(frame->window(), area.kind()) == &area;
    };
    if (std::ranges::none_of(page().frames(), uses_area)) return;
    Json event;
    event.set("storageId", {{"securityOrigin", area.origin()},
                            {"storageKey", concat(area.origin(), '/')},
                            {"isLocalStorage", area.kind() == "local"}});
    if (!change.key) return emit("DOMStorage.domStorageItemsCleared", event);
    event.set("key", *change.key);
    if (!change.new_value) return emit("DOMStorage.domStorageItemRemoved", event);
    event.set("newValue", *change.new_value);
    if (!change.old_value) return emit("DOMStorage.domStorageItemAdded", event);
    emit("DOMStorage.domStorageItemUpdated", event.set("oldValue", *change.old_value));
  }
};

}  // namespace

std::unique_ptr<Domain> make_dom_storage_domain(Session& session) {
  return std::make_unique<DomStorageDomain>(session);
}

}  // namespace skiff::devtools
