#include "engine/web/uievents/data_transfer.h"

#include "base/strings.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

namespace {

std::string type_for(std::string_view format) {
  const std::string type = to_ascii_lower(trim(format));
  if (type == "text") return "text/plain";
  return type == "url" ? "text/uri-list" : type;
}

}  // namespace

void DataTransferItem::get_as_string(js::Callback* callback) const {
  if (!callback || file_) return;
  GlobalScope::current().queue_task([held = js::Persistent<js::Callback>(callback), text = text_] {
    held->call_and_report(js::undefined, text);
  });
}

void DataTransferItem::Trace(js::Visitor* visitor) const {
  js::trace(visitor, file_);
  Wrappable::Trace(visitor);
}

Result<DataTransferItem*> DataTransferItemList::add(std::string text, std::string_view type) {
  if (find_text(to_ascii_lower(type)))
    return fail(DomError::NotSupported, concat("there is already an item of type '", type, "'"));
  return items_.emplace_back(js::make<DataTransferItem>(to_ascii_lower(type), std::move(text), nullptr))
      .Get();
}

DataTransferItem* DataTransferItemList::add(File& file) {
  files_->add(file);
  return items_.emplace_back(js::make<DataTransferItem>(file.type(), "", &file));
}

void DataTransferItemList::remove(uint32_t index) {
  if (index >= items_.size()) return;
  items_.erase(items_.begin() + index);
  files_->clear();
  for (const auto& item : items_)
    if (File* file = item->get_as_file()) files_->add(*file);
}

void DataTransferItemList::clear() {
  items_.clear();
  files_->clear();
}

DataTransferItem* DataTransferItemList::find_text(std::string_view type) const {
  for (const auto& item : items_)
    if (!item->get_as_file() && item->type() == type) return item;
  return nullptr;
}

void DataTransferItemList::remove_text(const std::optional<std::string>& type) {
  std::erase_if(items_,
                [&](const auto& item) { return !item->get_as_file() && (!type || item->type() == *type); });
}

void DataTransferItemList::Trace(js::Visitor* visitor) const {
  js::trace(visitor, items_, files_);
  Wrappable::Trace(visitor);
}

void DataTransfer::set_effects(std::string_view allowed, std::string_view drop) {
  effect_allowed_ = allowed;
  drop_effect_ = drop;
}

void DataTransfer::set_drop_effect(std::string_view effect) {
  if (access_ != Access::Free && is_one_of(effect, {"none", "copy", "link", "move"})) drop_effect_ = effect;
}

void DataTransfer::set_effect_allowed(std::string_view effect) {
  if (access_ == Access::Dragging &&
      has_token("none copy copyLink copyMove link linkMove move all uninitialized", effect))
    effect_allowed_ = effect;
}

js::Local DataTransfer::types() const {
  std::vector<std::string_view> types;
  for (const auto& item : items_->all())
    if (!item->get_as_file()) types.emplace_back(item->type());
  if (types.size() < items_->length()) types.emplace_back("Files");
  return js::to_frozen_array(types);
}

std::string DataTransfer::get_data(std::string_view format) const {
  const DataTransferItem* item = items_->find_text(type_for(format));
  if (!item) return "";
  if (!equals_ignoring_case(trim(format), "url")) return item->text();
  for (const std::string_view line : split(item->text(), '\n'))
    if (!trim(line).empty() && !line.starts_with('#')) return std::string(trim(line));
  return "";
}

void DataTransfer::set_data(std::string_view format, std::string text) {
  if (access_ >= Access::ReadOnly) return;
  items_->remove_text(type_for(format));
  std::ignore = items_->add(std::move(text), type_for(format));
}

void DataTransfer::clear_data(const std::optional<std::string>& format) {
  if (access_ < Access::ReadOnly) items_->remove_text(format.transform(type_for));
}

void DataTransfer::Trace(js::Visitor* visitor) const {
  js::trace(visitor, items_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
