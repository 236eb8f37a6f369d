#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

// Elements that keep no state of their own. What they have beyond reflection is in free functions.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a class
#define SKIFF_PLAIN_ELEMENT(Name)         \
  class Name final : public HTMLElement { \
    SKIFF_INTERFACE(Name);                \
                                          \
   public:                                \
    using HTMLElement::HTMLElement;       \
  }
// NOLINTEND(bugprone-macro-parentheses)

SKIFF_PLAIN_ELEMENT(HTMLBRElement);
SKIFF_PLAIN_ELEMENT(HTMLBodyElement);
SKIFF_PLAIN_ELEMENT(HTMLCanvasElement);
SKIFF_PLAIN_ELEMENT(HTMLDListElement);
SKIFF_PLAIN_ELEMENT(HTMLDataElement);
SKIFF_PLAIN_ELEMENT(HTMLDataListElement);
SKIFF_PLAIN_ELEMENT(HTMLDirectoryElement);
SKIFF_PLAIN_ELEMENT(HTMLDivElement);
SKIFF_PLAIN_ELEMENT(HTMLEmbedElement);
SKIFF_PLAIN_ELEMENT(HTMLFontElement);
SKIFF_PLAIN_ELEMENT(HTMLFrameSetElement);
SKIFF_PLAIN_ELEMENT(HTMLHRElement);
SKIFF_PLAIN_ELEMENT(HTMLHeadElement);
SKIFF_PLAIN_ELEMENT(HTMLHeadingElement);
SKIFF_PLAIN_ELEMENT(HTMLHtmlElement);
SKIFF_PLAIN_ELEMENT(HTMLLIElement);
SKIFF_PLAIN_ELEMENT(HTMLLegendElement);
SKIFF_PLAIN_ELEMENT(HTMLMapElement);
SKIFF_PLAIN_ELEMENT(HTMLMarqueeElement);
SKIFF_PLAIN_ELEMENT(HTMLMenuElement);
SKIFF_PLAIN_ELEMENT(HTMLMeterElement);
SKIFF_PLAIN_ELEMENT(HTMLModElement);
SKIFF_PLAIN_ELEMENT(HTMLOListElement);
SKIFF_PLAIN_ELEMENT(HTMLOptGroupElement);
SKIFF_PLAIN_ELEMENT(HTMLParagraphElement);
SKIFF_PLAIN_ELEMENT(HTMLParamElement);
SKIFF_PLAIN_ELEMENT(HTMLPictureElement);
SKIFF_PLAIN_ELEMENT(HTMLPreElement);
SKIFF_PLAIN_ELEMENT(HTMLProgressElement);
SKIFF_PLAIN_ELEMENT(HTMLQuoteElement);
SKIFF_PLAIN_ELEMENT(HTMLSourceElement);
SKIFF_PLAIN_ELEMENT(HTMLSpanElement);
SKIFF_PLAIN_ELEMENT(HTMLTableElement);
SKIFF_PLAIN_ELEMENT(HTMLTableCaptionElement);
SKIFF_PLAIN_ELEMENT(HTMLTableCellElement);
SKIFF_PLAIN_ELEMENT(HTMLTableColElement);
SKIFF_PLAIN_ELEMENT(HTMLTableRowElement);
SKIFF_PLAIN_ELEMENT(HTMLTableSectionElement);
SKIFF_PLAIN_ELEMENT(HTMLTimeElement);
SKIFF_PLAIN_ELEMENT(HTMLTitleElement);
SKIFF_PLAIN_ELEMENT(HTMLTrackElement);
SKIFF_PLAIN_ELEMENT(HTMLUListElement);
SKIFF_PLAIN_ELEMENT(HTMLUnknownElement);

#undef SKIFF_PLAIN_ELEMENT

}  // namespace skiff::web
