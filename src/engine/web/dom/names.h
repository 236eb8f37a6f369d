#pragma once

#include <optional>
#include <string>

#include "base/atom.h"

namespace skiff::web {

namespace ns {
inline Atom html() { return "http://www.w3.org/1999/xhtml"_atom; }
inline Atom svg() { return "http://www.w3.org/2000/svg"_atom; }
inline Atom mathml() { return "http://www.w3.org/1998/Math/MathML"_atom; }
inline Atom xlink() { return "http://www.w3.org/1999/xlink"_atom; }
inline Atom xml() { return "http://www.w3.org/XML/1998/namespace"_atom; }
inline Atom xmlns() { return "http://www.w3.org/2000/xmlns/"_atom; }
}  // namespace ns

// The empty Atom stands for no namespace and for no prefix.
struct QualifiedName {
  Atom local;
  Atom ns;
  Atom prefix;

  // "prefix:local", or the local name alone.
  std::string to_string() const;
  bool has_text(std::string_view qualified_name) const;
  bool operator==(const QualifiedName&) const = default;
};

struct Attribute {
  QualifiedName name;
  std::string value;
};

inline std::optional<Atom> null_if_empty(Atom atom) {
  return atom.empty() ? std::nullopt : std::optional(atom);
}

}  // namespace skiff::web
