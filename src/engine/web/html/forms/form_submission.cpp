#include "engine/web/csp/enforcement.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/fetch/multipart.h"
#include "engine/web/html/elements/html_base_element.h"
#include "engine/web/html/elements/html_dialog_element.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/elements/keyword_attributes.h"
#include "engine/web/html/forms/form_control.h"
#include "engine/web/html/forms/form_data_event.h"
#include "engine/web/html/forms/html_form_element.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/sandbox.h"
#include "url/percent_encoding.h"

namespace skiff::web {

namespace {

// https://html.spec.whatwg.org/#picking-an-encoding-for-the-form
url::Encoding pick_encoding(const Element& form) {
  for (const std::string_view label : split_on_whitespace(form.attribute_or_empty("accept-charset"_atom)))
    if (const auto encoding = url::Encoding::for_label(label)) return encoding->for_output();
  return url::Encoding::for_label(form.document().encoding()).value_or(url::Encoding()).for_output();
}

std::string with_crlf(std::string_view text) { return replace_all(normalize_newlines(text), "\n", "\r\n"); }

url::FormPairs to_pairs(const FormData& data) {
  url::FormPairs pairs;
  for (const FormData::Entry& entry : data.entries())
    pairs.emplace_back(with_crlf(entry.name), with_crlf(entry.file ? entry.file->name() : entry.text));
  return pairs;
}

void write_body(const FormData& entries, std::string_view type, url::Encoding encoding,
                NavigationRequest& request) {
  request.content_type = type;
  request.reason = "formSubmissionPost";
  if (type == "multipart/form-data") {
    MultipartBody body = encode_multipart(entries, encoding);
    request.body = std::move(body.bytes);
    request.content_type = std::move(body.content_type);
  } else if (type == "text/plain") {
    std::string text;
    for (const auto& [name, value] : to_pairs(entries)) text += concat(name, '=', value, "\r\n");
    request.body = url::encode(text, encoding);
  } else {
    request.body = url::serialize_form_urlencoded(to_pairs(entries), encoding);
  }
}

struct PlannedNavigations final : js::Cell {
  std::vector<NavigationRequest> requests;
};

// As in Chromium, submit() replaces only what is planned for the same target.
// https://html.spec.whatwg.org/#plan-to-navigate
void plan_navigation(Element& form, NavigationRequest request, bool replaces_all) {
  auto& planned = form.supplement<PlannedNavigations>().requests;
  std::erase_if(planned,
                [&](const NavigationRequest& each) { return replaces_all || each.target == request.target; });
  if (Navigable* frame = navigable_of(form.document())) frame->did_plan_navigation(request);
  planned.push_back(std::move(request));
  queue_element_task(form, [&form, &planned] {
    for (NavigationRequest& each : std::exchange(planned, {}))
      navigate(form.document(), std::move(each), form.attribute_or_empty("rel"_atom));
  });
}

void close_dialog(const Element& form, const Element* submitter) {
  auto* dialog = static_cast<HTMLDialogElement*>(find_ancestor(form, "dialog"_atom));
  const std::string* result = submitter ? submitter->attribute("value"_atom) : nullptr;
  if (dialog) dialog->close(result ? std::optional(*result) : std::nullopt);
}

}  // namespace

Result<FormData*> HTMLFormElement::construct_entry_list(const Element* submitter, std::string_view encoding) {
  if (std::exchange(is_constructing_entries_, true))
    return fail(DomError::InvalidState, "the form's data is already being gathered");
  FormData* data = FormData::from_entries(collect_form_entries(*this, submitter, encoding));
  fire_event(*this, *js::make<FormDataEvent>("formdata"_atom, EventFlags::Bubbles, data));
  is_constructing_entries_ = false;
  // Listeners may have kept theirs.
  auto* copy = js::make<FormData>();
  copy->copy_entries_of(*data);
  return copy;
}

// https://html.spec.whatwg.org/#concept-form-submit, from where the events are over.
void HTMLFormElement::send(Element* submitter, Trigger trigger) {
  if (!is_connected() || !document().window()) return;
  const url::Encoding encoding = pick_encoding(*this);
  const Result<FormData*> data = construct_entry_list(submitter, encoding.name());
  if (!data || !is_connected()) return;
  const FormData& entries = **data;

  const auto overrides = [submitter](Atom name) { return submitter && submitter->has_attribute(name); };
  const std::string_view chosen_method = overrides("formmethod"_atom) ? form_method(*submitter) : method();
  if (chosen_method == "dialog") {
    close_dialog(*this, submitter);
    return;
  }

  std::optional<url::Url> url = document().parse_url(
      overrides("formaction"_atom) ? action_url(*submitter, "formaction"_atom) : action());
  if (!url || !sandbox_permits(document(), "allow-forms") ||
      !csp::check_url(document().global_scope(), "form-action", *url))
    return;
  NavigationRequest request{
      .url = std::move(*url),
      .target =
          target_or_default(document(), overrides("formtarget"_atom) ? submitter->attribute("formtarget"_atom)
                                                                     : attribute("target"_atom)),
      .referrer_policy = has_token(attribute_or_empty("rel"_atom), "noreferrer") ? "no-referrer" : "",
      .reason = "formSubmissionGet",
  };
  if (chosen_method == "post" && request.url.is_http())
    write_body(entries, overrides("formenctype"_atom) ? form_enctype(*submitter) : enctype(), encoding,
               request);
  else if (chosen_method == "get" && request.url.scheme() != "javascript")
    request.url.set_query(url::serialize_form_urlencoded(to_pairs(entries), encoding));
  plan_navigation(*this, std::move(request), trigger == Trigger::Event);
}

}  // namespace skiff::web
