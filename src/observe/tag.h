#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "observe/snapshot.h"

namespace skiff::observe {

// The HTML elements that readers tell apart, and the roots of SVG and MathML, in the order of their names.
// clang-format off
enum class Tag : uint8_t {
  Other,
  A, Abbr, Address, Area, Article, Aside, Audio, B, Base, Basefont, Bgsound, Blockquote, Body, Br, Button,
  Canvas, Caption, Center, Code, Col, Colgroup, Datalist, Dd, Del, Details, Dfn, Dialog, Dir, Div, Dl, Dt,
  Em, Embed, Fieldset, Figcaption, Figure, Footer, Form, Frame, Frameset, H1, H2, H3, H4, H5, H6, Head,
  Header, Hgroup, Hr, Html, I, Iframe, Img, Input, Ins, Kbd, Keygen, Label, Legend, Li, Link, Listing, Main,
  Map, Mark, Math, Menu, Meta, Meter, Nav, Noembed, Noframes, Noscript, Object, Ol, Optgroup, Option,
  Output, P, Param, Picture, Plaintext, Pre, Progress, Q, Rp, S, Samp, Script, Search, Section, Select,
  Slot, Source, Span, Strike, Strong, Style, Sub, Summary, Sup, Svg, Table, Tbody, Td, Template, Textarea,
  Tfoot, Th, Thead, Time, Title, Tr, Track, Tt, Ul, Video, Wbr, Xmp,
};
// clang-format on

Tag tag_for(Namespace name_space, std::string_view name);

constexpr bool is_any(Tag tag, std::initializer_list<Tag> choices) {
  for (const Tag choice : choices)
    if (tag == choice) return true;
  return false;
}

constexpr bool is_heading(Tag tag) { return tag >= Tag::H1 && tag <= Tag::H6; }

// What the user-agent style sheet gives the tag.
Display default_display(Tag tag);

}  // namespace skiff::observe
