#include "engine/web/xhr/form_data.h"

#include "engine/web/html/forms/form_control.h"
#include "engine/web/html/forms/form_entries.h"
#include "engine/web/html/forms/form_owner.h"
#include "engine/web/html/forms/html_form_element.h"

namespace skiff::web {
namespace {

// https://html.spec.whatwg.org/#create-an-entry
File* as_file(Blob& blob, const std::optional<std::string>& filename) {
  File* file = js::downcast<File>(&blob);
  if (file && !filename) return file;
  return js::make<File>(blob.contents(), blob.type(), filename.value_or("blob"),
                        file ? std::optional(file->last_modified()) : std::nullopt);
}

}  // namespace

Result<FormData*> FormData::create(HTMLFormElement* form, HTMLElement* submitter) {
  if (!form) return js::make<FormData>();
  if (submitter) {
    const FormControl* control = as_form_control(*submitter);
    if (!control || !control->is_submit_button())
      return fail(JsError::Type, "the submitter is not a submit button");
    if (form_owner(*submitter) != form)
      return fail(DomError::NotFound, "the submitter belongs to another form");
  }
  return form->construct_entry_list(submitter);
}

FormData* FormData::from_entries(const std::vector<FormEntry>& entries) {
  auto* data = js::make<FormData>();
  for (const FormEntry& entry : entries) {
    Blob* file = js::downcast<Blob>(entry.file);
    if (entry.is_file)
      data->append(entry.name,
                   file ? *file : *js::make<File>(share_bytes(""), "application/octet-stream", ""));
    else
      data->append(entry.name, entry.value);
  }
  return data;
}

void FormData::append(std::string name, Blob& blob, const std::optional<std::string>& filename) {
  entries_.push_back({std::move(name), "", as_file(blob, filename)});
}
void FormData::set(std::string name, Blob& blob, const std::optional<std::string>& filename) {
  replace({std::move(name), "", as_file(blob, filename)});
}

void FormData::replace(Entry entry) {
  const auto position = std::ranges::find(entries_, entry.name, &Entry::name) - entries_.begin();
  delete_(entry.name);
  entries_.insert(entries_.begin() + position, std::move(entry));
}

void FormData::delete_(std::string_view name) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.name == name; });
}

std::optional<FormData::Value> FormData::get(std::string_view name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  if (found == entries_.end()) return std::nullopt;
  return found->value();
}

std::vector<FormData::Value> FormData::get_all(std::string_view name) const {
  std::vector<Value> values;
  for (const Entry& entry : entries_)
    if (entry.name == name) values.push_back(entry.value());
  return values;
}

bool FormData::has(std::string_view name) const {
  return std::ranges::contains(entries_, name, &Entry::name);
}

std::optional<std::pair<std::string, FormData::Value>> FormData::entry_at(size_t index) const {
  if (index >= entries_.size()) return std::nullopt;
  return std::pair(entries_[index].name, entries_[index].value());
}

void FormData::Trace(js::Visitor* visitor) const {
  js::trace(visitor, entries_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
