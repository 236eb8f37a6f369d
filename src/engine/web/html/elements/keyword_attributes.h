#pragma once

#include "engine/web/html/elements/reflection.h"

namespace skiff::web {

// Attributes that reflect as one of a few keywords, for any element that has them.

inline std::string_view dir(const Element& element) {
  return reflect::get_keyword(element, "dir"_atom, {"ltr", "rtl", "auto"});
}
inline void set_dir(Element& element, std::string value) {
  element.set_attribute("dir"_atom, std::move(value));
}

inline std::string_view enter_key_hint(const Element& element) {
  return reflect::get_keyword(element, "enterkeyhint"_atom,
                              {"enter", "done", "go", "next", "previous", "search", "send"});
}
inline void set_enter_key_hint(Element& element, std::string value) {
  element.set_attribute("enterkeyhint"_atom, std::move(value));
}

inline std::string_view input_mode(const Element& element) {
  return reflect::get_keyword(element, "inputmode"_atom,
                              {"none", "text", "tel", "url", "email", "numeric", "decimal", "search"});
}
inline void set_input_mode(Element& element, std::string value) {
  element.set_attribute("inputmode"_atom, std::move(value));
}

inline std::string_view referrer_policy(const Element& element) {
  return reflect::get_keyword(
      element, "referrerpolicy"_atom,
      {"no-referrer", "no-referrer-when-downgrade", "same-origin", "origin", "strict-origin",
       "origin-when-cross-origin", "strict-origin-when-cross-origin", "unsafe-url"});
}
inline void set_referrer_policy(Element& element, std::string value) {
  element.set_attribute("referrerpolicy"_atom, std::move(value));
}

inline std::string_view fetch_priority(const Element& element) {
  return reflect::get_keyword(element, "fetchpriority"_atom, {"high", "low"}, "auto", "auto");
}
inline void set_fetch_priority(Element& element, std::string value) {
  element.set_attribute("fetchpriority"_atom, std::move(value));
}

inline std::string_view decoding(const Element& element) {
  return reflect::get_keyword(element, "decoding"_atom, {"sync", "async"}, "auto", "auto");
}
inline void set_decoding(Element& element, std::string value) {
  element.set_attribute("decoding"_atom, std::move(value));
}

inline std::string_view loading(const Element& element) {
  return reflect::get_keyword(element, "loading"_atom, {"lazy"}, "eager", "eager");
}
inline void set_loading(Element& element, std::string value) {
  element.set_attribute("loading"_atom, std::move(value));
}

inline std::string_view as(const Element& element) {
  return reflect::get_keyword(element, "as"_atom,
                              {"audio", "document", "embed", "fetch", "font", "image", "manifest", "object",
                               "script", "style", "track", "video", "worker"});
}
inline void set_as(Element& element, std::string value) {
  element.set_attribute("as"_atom, std::move(value));
}

inline std::string_view scope(const Element& element) {
  return reflect::get_keyword(element, "scope"_atom, {"row", "col", "rowgroup", "colgroup"});
}
inline void set_scope(Element& element, std::string value) {
  element.set_attribute("scope"_atom, std::move(value));
}

inline std::string_view kind(const Element& element) {
  return reflect::get_keyword(element, "kind"_atom, {"subtitles", "captions", "descriptions", "chapters"},
                              "subtitles", "metadata");
}
inline void set_kind(Element& element, std::string value) {
  element.set_attribute("kind"_atom, std::move(value));
}

inline std::string_view preload(const Element& element) {
  return reflect::get_keyword(element, "preload"_atom, {"none", "auto"}, "metadata", "metadata");
}
inline void set_preload(Element& element, std::string value) {
  element.set_attribute("preload"_atom, std::move(value));
}

inline std::string_view shadow_root_mode(const Element& element) {
  return reflect::get_keyword(element, "shadowrootmode"_atom, {"open", "closed"});
}
inline void set_shadow_root_mode(Element& element, std::string value) {
  element.set_attribute("shadowrootmode"_atom, std::move(value));
}

inline std::string_view form_method(const Element& element) {
  return reflect::get_keyword(element, "formmethod"_atom, {"post", "dialog"}, "", "get");
}
inline void set_form_method(Element& element, std::string value) {
  element.set_attribute("formmethod"_atom, std::move(value));
}

inline std::string_view form_enctype(const Element& element) {
  return reflect::get_keyword(element, "formenctype"_atom, {"multipart/form-data", "text/plain"}, "",
                              "application/x-www-form-urlencoded");
}
inline void set_form_enctype(Element& element, std::string value) {
  element.set_attribute("formenctype"_atom, std::move(value));
}

inline std::optional<std::string_view> cross_origin(const Element& element) {
  if (!element.has_attribute("crossorigin"_atom)) return std::nullopt;
  return reflect::get_keyword(element, "crossorigin"_atom, {"use-credentials"}, "", "anonymous");
}
inline void set_cross_origin(Element& element, std::optional<std::string> value) {
  reflect::set_nullable_string(element, "crossorigin"_atom, std::move(value));
}

}  // namespace skiff::web
