#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/web/dom/names.h"
#include "engine/web/html/parser/tags.h"

namespace skiff::web::parsing {

struct Doctype {
  std::optional<std::string> name;
  std::optional<std::string> public_id;
  std::optional<std::string> system_id;
  bool force_quirks = false;
};

struct Token {
  enum class Kind : uint8_t { Text, StartTag, EndTag, Comment, Doctype, End };

  bool is_start(TagSet tags) const { return kind == Kind::StartTag && tags.contains(tag); }
  bool is_end(TagSet tags) const { return kind == Kind::EndTag && tags.contains(tag); }
  const std::string* attribute(Atom wanted) const {
    for (const Attribute& attribute : attributes)
      if (attribute.name.local == wanted) return &attribute.value;
    return nullptr;
  }
  std::string_view attribute_or_empty(Atom wanted) const {
    const std::string* value = attribute(wanted);
    return value ? std::string_view(*value) : std::string_view();
  }

  Kind kind = Kind::End;
  Tag tag = Tag::Other;
  bool self_closing = false;
  Atom name;
  std::vector<Attribute> attributes;
  // A run of text, or a comment. It points into the input or the tokenizer.
  std::string_view text;
  Doctype doctype;
};

}  // namespace skiff::web::parsing
