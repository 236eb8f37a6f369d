#pragma once

#include "engine/web/file/blob.h"

namespace skiff::web {

class HTMLElement;
class HTMLFormElement;
struct FormEntry;

// https://xhr.spec.whatwg.org/#interface-formdata
class FormData final : public js::Wrappable {
  SKIFF_INTERFACE(FormData);

 public:
  using Value = std::variant<File*, std::string>;

  // A file, or else text.
  struct Entry {
    Value value() const { return file ? Value(file.Get()) : Value(text); }
    void Trace(js::Visitor* visitor) const { js::trace(visitor, file); }

    std::string name;
    std::string text;
    js::Member<File> file;
  };

  static Result<FormData*> create(HTMLFormElement* form, HTMLElement* submitter);
  static FormData* from_entries(const std::vector<FormEntry>& entries);

  const std::vector<Entry>& entries() const { return entries_; }
  void copy_entries_of(const FormData& other) { entries_ = other.entries_; }
  void append(std::string name, std::string value) {
    entries_.push_back({std::move(name), std::move(value)});
  }
  void append(std::string name, Blob& blob, const std::optional<std::string>& filename = {});
  void set(std::string name, std::string value) { replace({std::move(name), std::move(value)}); }
  void set(std::string name, Blob& blob, const std::optional<std::string>& filename);
  void delete_(std::string_view name);
  std::optional<Value> get(std::string_view name) const;
  std::vector<Value> get_all(std::string_view name) const;
  bool has(std::string_view name) const;
  std::optional<std::pair<std::string, Value>> entry_at(size_t index) const;

  void Trace(js::Visitor* visitor) const override;

 private:
  void replace(Entry entry);

  std::vector<Entry> entries_;
};

}  // namespace skiff::web
