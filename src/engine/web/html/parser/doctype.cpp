#include "engine/web/html/parser/doctype.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"

namespace skiff::web::parsing {
namespace {

constexpr auto quirky_prefixes = std::to_array<std::string_view>({
    "+//silmaril//dtd html pro v0r11 19970101//",
    "-//as//dtd html 3.0 aswedit + extensions//",
    "-//advasoft ltd//dtd html 3.0 aswedit + extensions//",
    "-//ietf//dtd html 2.0 level 1//",
    "-//ietf//dtd html 2.0 level 2//",
    "-//ietf//dtd html 2.0 strict level 1//",
    "-//ietf//dtd html 2.0 strict level 2//",
    "-//ietf//dtd html 2.0 strict//",
    "-//ietf//dtd html 2.0//",
    "-//ietf//dtd html 2.1e//",
    "-//ietf//dtd html 3.0//",
    "-//ietf//dtd html 3.2 final//",
    "-//ietf//dtd html 3.2//",
    "-//ietf//dtd html 3//",
    "-//ietf//dtd html level 0//",
    "-//ietf//dtd html level 1//",
    "-//ietf//dtd html level 2//",
    "-//ietf//dtd html level 3//",
    "-//ietf//dtd html strict level 0//",
    "-//ietf//dtd html strict level 1//",
    "-//ietf//dtd html strict level 2//",
    "-//ietf//dtd html strict level 3//",
    "-//ietf//dtd html strict//",
    "-//ietf//dtd html//",
    "-//metrius//dtd metrius presentational//",
    "-//microsoft//dtd internet explorer 2.0 html strict//",
    "-//microsoft//dtd internet explorer 2.0 html//",
    "-//microsoft//dtd internet explorer 2.0 tables//",
    "-//microsoft//dtd internet explorer 3.0 html strict//",
    "-//microsoft//dtd internet explorer 3.0 html//",
    "-//microsoft//dtd internet explorer 3.0 tables//",
    "-//netscape comm. corp.//dtd html//",
    "-//netscape comm. corp.//dtd strict html//",
    "-//o'reilly and associates//dtd html 2.0//",
    "-//o'reilly and associates//dtd html extended 1.0//",
    "-//o'reilly and associates//dtd html extended relaxed 1.0//",
    "-//sq//dtd html 2.0 hotmetal + extensions//",
    "-//softquad software//dtd hotmetal pro 6.0::19990601::extensions to html 4.0//",
    "-//softquad//dtd hotmetal pro 4.0::19971010::extensions to html 4.0//",
    "-//spyglass//dtd html 2.0 extended//",
    "-//sun microsystems corp.//dtd hotjava html//",
    "-//sun microsystems corp.//dtd hotjava strict html//",
    "-//w3c//dtd html 3 1995-03-24//",
    "-//w3c//dtd html 3.2 draft//",
    "-//w3c//dtd html 3.2 final//",
    "-//w3c//dtd html 3.2//",
    "-//w3c//dtd html 3.2s draft//",
    "-//w3c//dtd html 4.0 frameset//",
    "-//w3c//dtd html 4.0 transitional//",
    "-//w3c//dtd html experimental 19960712//",
    "-//w3c//dtd html experimental 970421//",
    "-//w3c//dtd w3 html//",
    "-//w3o//dtd w3 html 3.0//",
    "-//webtechs//dtd mozilla html 2.0//",
    "-//webtechs//dtd mozilla html//",
});

void skip_whitespace(std::string_view& text) {
  while (!text.empty() && is_ascii_whitespace(text.front())) text.remove_prefix(1);
}

// False if a quote is missing at either end.
bool take_identifier(std::string_view& text, std::optional<std::string>& identifier) {
  skip_whitespace(text);
  if (!text.starts_with('"') && !text.starts_with('\'')) return false;
  const size_t end = text.find(text.front(), 1);
  identifier = text.substr(0, end).substr(1);
  if (end == std::string_view::npos) return false;
  text.remove_prefix(end + 1);
  skip_whitespace(text);
  return true;
}

// False if the doctype is malformed enough to force quirks.
bool read_doctype(std::string_view text, bool is_closed, Doctype& doctype) {
  skip_whitespace(text);
  if (text.empty()) return false;
  const size_t name_length = std::ranges::find_if(text, is_ascii_whitespace) - text.begin();
  doctype.name = to_ascii_lower(text.substr(0, name_length));
  text.remove_prefix(name_length);
  skip_whitespace(text);
  if (text.empty()) return is_closed;

  const bool is_public = starts_with_ignoring_case(text, "public");
  if (!is_public && !starts_with_ignoring_case(text, "system")) return false;
  text.remove_prefix(std::strlen("public"));
  if (is_public) {
    if (!take_identifier(text, doctype.public_id)) return false;
    if (text.empty()) return is_closed;
  }
  return take_identifier(text, doctype.system_id) && (is_closed || !text.empty());
}

}  // namespace

Doctype parse_doctype(std::string_view text, bool is_closed) {
  Doctype doctype;
  doctype.force_quirks = !read_doctype(text, is_closed, doctype);
  return doctype;
}

QuirksMode quirks_mode_for(const Doctype& doctype) {
  const std::string id = to_ascii_lower(doctype.public_id.value_or(""));
  const auto has_prefix = [&](std::string_view prefix) { return id.starts_with(prefix); };
  if (doctype.force_quirks || doctype.name != "html" || std::ranges::any_of(quirky_prefixes, has_prefix) ||
      is_one_of(id, {"-//w3o//dtd w3 html strict 3.0//en//", "-/w3c/dtd html 4.0 transitional/en", "html"}) ||
      equals_ignoring_case(doctype.system_id.value_or(""),
                           "http://www.ibm.com/data/dtd/v11/ibmxhtml1-transitional.dtd"))
    return QuirksMode::Quirks;
  if (has_prefix("-//w3c//dtd html 4.01 frameset//") || has_prefix("-//w3c//dtd html 4.01 transitional//"))
    return doctype.system_id.value_or("").empty() ? QuirksMode::Quirks : QuirksMode::LimitedQuirks;
  if (has_prefix("-//w3c//dtd xhtml 1.0 frameset//") || has_prefix("-//w3c//dtd xhtml 1.0 transitional//"))
    return QuirksMode::LimitedQuirks;
  return QuirksMode::NoQuirks;
}

}  // namespace skiff::web::parsing
