#pragma once

#include "engine/js/callback.h"
#include "engine/web/file/file_list.h"

namespace skiff::web {

class DataTransferItemList;
class Element;

// https://html.spec.whatwg.org/#datatransferitem
class DataTransferItem final : public js::Wrappable {
  SKIFF_INTERFACE(DataTransferItem);

 public:
  DataTransferItem(std::string type, std::string text, File* file)
      : type_(std::move(type)), text_(std::move(text)), file_(file) {}

  std::string_view kind() const { return file_ ? "file" : "string"; }
  const std::string& type() const { return type_; }
  const std::string& text() const { return text_; }
  void get_as_string(js::Callback* callback) const;
  File* get_as_file() const { return file_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  std::string type_;
  std::string text_;
  js::Member<File> file_;
};

// https://html.spec.whatwg.org/#datatransferitemlist
class DataTransferItemList final : public js::Wrappable {
  SKIFF_INTERFACE(DataTransferItemList);

 public:
  uint32_t length() const { return items_.size(); }
  DataTransferItem* item(uint32_t index) const { return items_.at(index); }
  Result<DataTransferItem*> add(std::string text, std::string_view type);
  DataTransferItem* add(File& file);
  void remove(uint32_t index);
  void clear();

  const std::vector<js::Member<DataTransferItem>>& all() const { return items_; }
  DataTransferItem* find_text(std::string_view type) const;
  // Of one type, or of all.
  void remove_text(const std::optional<std::string>& type);
  FileList& files() const { return *files_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  std::vector<js::Member<DataTransferItem>> items_;
  js::Member<FileList> files_ = js::make<FileList>();
};

// https://html.spec.whatwg.org/#datatransfer
class DataTransfer final : public js::Wrappable {
  SKIFF_INTERFACE(DataTransfer);

 public:
  static DataTransfer* create() { return js::make<DataTransfer>(); }

  // Script's own is Free: it can be read and written, and its effects are fixed, as in Chromium.
  enum class Access : uint8_t { Free, Dragging, ReadOnly, Protected };
  void set_access(Access access) { access_ = access; }
  void set_effects(std::string_view allowed, std::string_view drop);

  const std::string& drop_effect() const { return drop_effect_; }
  void set_drop_effect(std::string_view effect);
  const std::string& effect_allowed() const { return effect_allowed_; }
  void set_effect_allowed(std::string_view effect);
  // Nothing is drawn under the mouse.
  static void set_drag_image(const Element& image, int32_t x, int32_t y) {}

  DataTransferItemList& items() const { return *items_; }
  FileList& files() const { return items_->files(); }
  js::Local types() const;
  std::string get_data(std::string_view format) const;
  void set_data(std::string_view format, std::string text);
  void clear_data(const std::optional<std::string>& format);

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<DataTransferItemList> items_ = js::make<DataTransferItemList>();
  Access access_ = Access::Free;
  std::string drop_effect_ = "none";
  std::string effect_allowed_ = "none";
};

}  // namespace skiff::web
