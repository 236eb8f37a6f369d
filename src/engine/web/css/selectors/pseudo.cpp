#include "engine/web/css/selectors/pseudo.h"

#include <array>

namespace skiff::web::css {
namespace {

using Argument = PseudoArgument;

constexpr auto pseudo_classes = [] {
  using enum PseudoClass;
  // clang-format off
  return std::to_array<PseudoSyntax<PseudoClass>>({
    {"active", Active}, {"any-link", AnyLink}, {"autofill", Autofill}, {"checked", Checked},
    {"default", Default}, {"defined", Defined}, {"disabled", Disabled}, {"empty", Empty},
    {"enabled", Enabled}, {"first-child", FirstChild}, {"first-of-type", FirstOfType}, {"focus", Focus},
    {"focus-visible", FocusVisible}, {"focus-within", FocusWithin}, {"fullscreen", Fullscreen},
    {"host", Host}, {"hover", Hover}, {"in-range", InRange}, {"indeterminate", Indeterminate},
    {"invalid", Invalid}, {"last-child", LastChild}, {"last-of-type", LastOfType}, {"link", Link},
    {"modal", Modal}, {"only-child", OnlyChild}, {"only-of-type", OnlyOfType}, {"open", Open},
    {"optional", Optional}, {"out-of-range", OutOfRange}, {"picture-in-picture", PictureInPicture},
    {"placeholder-shown", PlaceholderShown}, {"popover-open", PopoverOpen}, {"read-only", ReadOnly},
    {"read-write", ReadWrite}, {"required", Required}, {"root", Root}, {"scope", Scope}, {"target", Target},
    {"user-invalid", UserInvalid}, {"user-valid", UserValid}, {"valid", Valid}, {"visited", Visited},
    {"dir", Dir, Argument::Identifier}, {"has", Has, Argument::RelativeList},
    {"host", Host, Argument::Compound}, {"host-context", HostContext, Argument::Compound},
    {"is", Is, Argument::ForgivingList}, {"lang", Lang, Argument::Languages}, {"not", Not, Argument::List},
    {"nth-child", NthChild, Argument::NthOf}, {"nth-last-child", NthLastChild, Argument::NthOf},
    {"nth-last-of-type", NthLastOfType, Argument::Nth}, {"nth-of-type", NthOfType, Argument::Nth},
    {"state", State, Argument::Identifier}, {"where", Where, Argument::ForgivingList},
    {"-webkit-any-link", AnyLink}, {"-webkit-autofill", Autofill}, {"-webkit-full-screen", Fullscreen},
    {"-webkit-any", Is, Argument::List}, {"active-view-transition", Never}, {"current", Never},
    {"future", Never}, {"past", Never}, {"xr-overlay", Never}, {"window-inactive", Never},
    {"horizontal", Never}, {"vertical", Never}, {"decrement", Never}, {"increment", Never},
    {"start", Never}, {"end", Never}, {"double-button", Never}, {"single-button", Never},
    {"no-button", Never}, {"corner-present", Never},
    {"-webkit-full-page-media", Never},
  });
  // clang-format on
}();

constexpr auto pseudo_elements = [] {
  using enum PseudoElement;
  // clang-format off
  return std::to_array<PseudoSyntax<PseudoElement>>({
    {"after", After}, {"backdrop", Backdrop}, {"before", Before}, {"checkmark", Other}, {"cue", Other},
    {"details-content", DetailsContent}, {"file-selector-button", FileSelectorButton},
    {"first-letter", FirstLetter}, {"first-line", FirstLine}, {"grammar-error", Other}, {"marker", Marker},
    {"picker-icon", Other}, {"placeholder", Placeholder}, {"selection", Selection},
    {"spelling-error", Other}, {"target-text", Other}, {"view-transition", Other},
    {"cue", Other, Argument::Anything}, {"highlight", Other, Argument::Identifier},
    {"part", Part, Argument::Identifiers}, {"picker", Other, Argument::Identifier},
    {"slotted", Slotted, Argument::Compound}, {"view-transition-group", Other, Argument::Anything},
    {"view-transition-image-pair", Other, Argument::Anything},
    {"view-transition-new", Other, Argument::Anything}, {"view-transition-old", Other, Argument::Anything},
  });
  // clang-format on
}();

template <class Table>
const Table::value_type* find_in(const Table& table, std::string_view name, bool is_function) {
  for (const auto& syntax : table)
    if (syntax.name == name && (syntax.argument != Argument::None) == is_function) return &syntax;
  return nullptr;
}

}  // namespace

const PseudoSyntax<PseudoClass>* find_pseudo_class(std::string_view name, bool is_function) {
  return find_in(pseudo_classes, name, is_function);
}

const PseudoSyntax<PseudoElement>* find_pseudo_element(std::string_view name, bool is_function) {
  // https://drafts.csswg.org/selectors/#compat
  static constexpr PseudoSyntax<PseudoElement> prefixed{"-webkit-", PseudoElement::Other};
  if (!is_function && name.starts_with(prefixed.name) && !find_pseudo_class(name, false)) return &prefixed;
  return find_in(pseudo_elements, name, is_function);
}

}  // namespace skiff::web::css
