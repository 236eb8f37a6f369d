#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <utility>

#include "base/atom.h"

// clang-format off
#define SKIFF_HTML_TAGS(X) X(A) X(Address) X(Applet) X(Area) X(Article) X(Aside) X(B) X(Base) \
  X(Basefont) X(Bgsound) X(Big) X(Blockquote) X(Body) X(Br) X(Button) X(Caption) X(Center) X(Code) X(Col) \
  X(Colgroup) X(Dd) X(Details) X(Dialog) X(Dir) X(Div) X(Dl) X(Dt) X(Em) X(Embed) X(Fieldset) \
  X(Figcaption) X(Figure) X(Font) X(Footer) X(Form) X(Frame) X(Frameset) X(H1) X(H2) X(H3) X(H4) X(H5) \
  X(H6) X(Head) X(Header) X(Hgroup) X(Hr) X(Html) X(I) X(Iframe) X(Image) X(Img) X(Input) X(Keygen) X(Li) \
  X(Link) X(Listing) X(Main) X(Malignmark) X(Marquee) X(Math) X(Menu) X(Meta) X(Mglyph) X(Nav) X(Nobr) \
  X(Noembed) X(Noframes) X(Noscript) X(Object) X(Ol) X(Optgroup) X(Option) X(Output) X(P) X(Param) \
  X(Plaintext) X(Pre) X(Rb) X(Rp) X(Rt) X(Rtc) X(Ruby) X(S) X(Script) X(Search) X(Section) X(Select) \
  X(Small) X(Source) X(Span) X(Strike) X(Strong) X(Style) X(Sub) X(Summary) X(Sup) X(Svg) X(Table) \
  X(Tbody) X(Td) X(Template) X(Textarea) X(Tfoot) X(Th) X(Thead) X(Title) X(Tr) X(Track) X(Tt) X(U) X(Ul) \
  X(Var) X(Wbr) X(Xmp)
// clang-format on

namespace skiff::web::parsing {

// The HTML elements that parsing tells apart, and then the kinds of foreign element.
enum class Tag : uint8_t {
  Other,
#define SKIFF_TAG_ENUMERATOR(name) name,
  SKIFF_HTML_TAGS(SKIFF_TAG_ENUMERATOR)
#undef SKIFF_TAG_ENUMERATOR
  // Only open elements have these, never tokens.
  Foreign,
  HtmlIntegrationPoint,
  MathTextIntegrationPoint,
  AnnotationXml,
};

inline constexpr size_t tag_count = std::to_underlying(Tag::AnnotationXml) + 1;

Tag tag_named(Atom name);
Atom name_of(Tag tag);

class TagSet {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): one tag is a set.
  constexpr TagSet(Tag tag) : bits_(Bits{1} << std::to_underlying(tag)) {}
  constexpr TagSet(std::initializer_list<Tag> tags) {
    for (const Tag tag : tags) bits_ |= TagSet(tag).bits_;
  }

  constexpr bool contains(Tag tag) const { return (bits_ & TagSet(tag).bits_) != 0; }
  constexpr TagSet operator|(TagSet other) const {
    other.bits_ |= bits_;
    return other;
  }

 private:
  using Bits = unsigned __int128;
  static_assert(tag_count <= sizeof(Bits) * 8);

  Bits bits_ = 0;
};

namespace tags {
using enum Tag;

inline constexpr TagSet headings{H1, H2, H3, H4, H5, H6};
inline constexpr TagSet table_sections{Tbody, Tfoot, Thead};
inline constexpr TagSet cells{Td, Th};
inline constexpr TagSet table_parts = table_sections | cells | TagSet{Caption, Col, Colgroup, Tr};
inline constexpr TagSet table_structure = table_sections | TagSet{Table, Tr};
inline constexpr TagSet formatting{A, B, Big, Code, Em, Font, I, Nobr, S, Small, Strike, Strong, Tt, U};
inline constexpr TagSet head_content{Base,     Basefont, Bgsound, Link,     Meta,
                                     Noframes, Script,   Style,   Template, Title};
inline constexpr TagSet implied_end{Dd, Dt, Li, Optgroup, Option, P, Rb, Rp, Rt, Rtc};
inline constexpr TagSet void_elements{Area, Base,  Basefont, Bgsound, Br,   Col,   Embed,  Frame, Hr,
                                      Img,  Input, Keygen,   Link,    Meta, Param, Source, Track, Wbr};
// Their start tags close a paragraph, and their end tags close what is open inside.
inline constexpr TagSet blocks{Address, Article, Aside,    Blockquote, Center, Details, Dialog,  Dir,
                               Div,     Dl,      Fieldset, Figcaption, Figure, Footer,  Header,  Hgroup,
                               Main,    Menu,    Nav,      Ol,         Search, Section, Summary, Ul};

// https://html.spec.whatwg.org/#has-an-element-in-scope
inline constexpr TagSet default_scope{Applet,
                                      Caption,
                                      Html,
                                      Table,
                                      Td,
                                      Th,
                                      Marquee,
                                      Object,
                                      Select,
                                      Template,
                                      HtmlIntegrationPoint,
                                      MathTextIntegrationPoint,
                                      AnnotationXml};
inline constexpr TagSet list_item_scope = default_scope | TagSet{Ol, Ul};
inline constexpr TagSet button_scope = default_scope | Button;
inline constexpr TagSet table_scope{Html, Table, Template};

// https://html.spec.whatwg.org/#special
inline constexpr TagSet special =
    default_scope | headings | table_parts | head_content | void_elements |
    TagSet{Address,   Article, Aside,    Blockquote, Body,    Button,   Center,     Dd,
           Details,   Dir,     Div,      Dl,         Dt,      Fieldset, Figcaption, Figure,
           Footer,    Form,    Frameset, Head,       Header,  Hgroup,   Iframe,     Li,
           Listing,   Main,    Menu,     Nav,        Noembed, Noscript, Ol,         P,
           Plaintext, Pre,     Search,   Section,    Summary, Textarea, Ul,         Xmp};
}  // namespace tags

}  // namespace skiff::web::parsing
