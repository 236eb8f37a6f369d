#pragma once

#include <cstdint>
#include <string_view>

namespace skiff::web::css {

// clang-format off
// `Never` is any other that parses, such as the states of a scrollbar.
enum class PseudoClass : uint8_t {
  Active, AnyLink, Autofill, Checked, Default, Defined, Dir, Disabled, Empty, Enabled, FirstChild,
  FirstOfType, Focus, FocusVisible, FocusWithin, Fullscreen, Has, Host, HostContext, Hover, InRange,
  Indeterminate, Invalid, Is, Lang, LastChild, LastOfType, Link, Modal, Not, NthChild, NthLastChild,
  NthLastOfType, NthOfType, OnlyChild, OnlyOfType, Open, Optional, OutOfRange, PictureInPicture,
  PlaceholderShown, PopoverOpen, ReadOnly, ReadWrite, Required, Root, Scope, State, Target, UserInvalid,
  UserValid, Valid, Visited, Where, Never,
};

// `Other` is any that parses but that nothing is styled by.
enum class PseudoElement : uint8_t {
  None, After, Backdrop, Before, DetailsContent, FileSelectorButton, FirstLetter, FirstLine, Marker, Part,
  Placeholder, Selection, Slotted, Other,
};
// clang-format on

// What stands between the parentheses.
enum class PseudoArgument : uint8_t {
  None,
  Identifier,
  Identifiers,
  Languages,
  Nth,
  NthOf,
  Compound,
  List,
  ForgivingList,
  RelativeList,
  Anything,
};

template <class Kind>
struct PseudoSyntax {
  std::string_view name;
  Kind kind;
  PseudoArgument argument = PseudoArgument::None;
};

// Null for an unknown name. `name` is in lower case.
const PseudoSyntax<PseudoClass>* find_pseudo_class(std::string_view name, bool is_function);
const PseudoSyntax<PseudoElement>* find_pseudo_element(std::string_view name, bool is_function);

}  // namespace skiff::web::css
