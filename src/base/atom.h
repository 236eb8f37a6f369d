#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace skiff {

// An interned name: tags, attributes, namespaces, event types. Equal text is one pointer, on every thread.
// The default Atom is the empty string, which also stands for "no namespace" and "no prefix".
class Atom {
 public:
  constexpr Atom() = default;
  explicit Atom(std::string_view text);

  // The atom if something has interned this text, else the empty one. Look-ups should not grow the table.
  static Atom find(std::string_view text);

  std::string_view view() const { return entry_ ? std::string_view(entry_->text) : std::string_view(); }
  operator std::string_view() const { return view(); }  // NOLINT(google-explicit-constructor)
  std::string string() const { return std::string(view()); }
  bool empty() const { return entry_ == nullptr; }
  uint32_t hash() const { return entry_ ? entry_->hash : 0; }

  bool operator==(const Atom&) const = default;

 private:
  struct Entry {
    std::string text;
    uint32_t hash;
  };
  static const Entry* intern(std::string_view text, bool create);

  const Entry* entry_ = nullptr;
};

template <size_t Size>
struct AtomLiteral {
  consteval AtomLiteral(const char (&literal)[Size]) {  // NOLINT: a literal operator needs this form
    std::copy_n(literal, Size, text.begin());
  }
  std::array<char, Size> text{};
};

template <AtomLiteral Literal>
inline const Atom interned_literal{std::string_view(Literal.text.data())};

// "click"_atom costs one load. Literals are interned before main(), so other static initialisers must not use
// them.
template <AtomLiteral Literal>
Atom operator""_atom() {
  return interned_literal<Literal>;
}

}  // namespace skiff

template <>
struct std::hash<skiff::Atom> {
  size_t operator()(skiff::Atom atom) const noexcept { return atom.hash(); }
};
