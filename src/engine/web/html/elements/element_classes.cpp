#include "engine/web/html/elements/element_classes.h"

#include "base/strings.h"
#include "engine/web/html/custom_elements/definition.h"
#include "engine/web/html/elements/foreign_elements.h"
#include "engine/web/html/elements/html_base_element.h"
#include "engine/web/html/elements/html_details_element.h"
#include "engine/web/html/elements/html_dialog_element.h"
#include "engine/web/html/elements/html_image_element.h"
#include "engine/web/html/elements/html_link_element.h"
#include "engine/web/html/elements/html_meta_element.h"
#include "engine/web/html/elements/html_slot_element.h"
#include "engine/web/html/elements/html_style_element.h"
#include "engine/web/html/elements/html_template_element.h"
#include "engine/web/html/elements/hyperlinks.h"
#include "engine/web/html/elements/media_elements.h"
#include "engine/web/html/elements/plain_elements.h"
#include "engine/web/html/forms/html_button_element.h"
#include "engine/web/html/forms/html_form_element.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/html/forms/html_label_element.h"
#include "engine/web/html/forms/html_option_element.h"
#include "engine/web/html/forms/html_select_element.h"
#include "engine/web/html/forms/html_selected_content_element.h"
#include "engine/web/html/forms/html_text_area_element.h"
#include "engine/web/html/forms/passive_controls.h"
#include "engine/web/html/html_iframe_element.h"
#include "engine/web/html/scripting/html_script_element.h"
#include "engine/web/svg/svg_elements.h"

namespace skiff::web {

namespace {

template <class T>
Element* make_element(const ElementInit& init) {
  T* element = js::make<T>(init);
  if constexpr (std::is_same_v<T, HTMLScriptElement> || std::is_same_v<T, SVGScriptElement>)
    ScriptLoader::of(*element).note_creator(init.created_by);
  return element;
}

template <class T>
constexpr ElementClass class_of{make_element<T>, &T::interface_spec};

std::unordered_map<Atom, ElementClass> make_html_table() {
  const std::initializer_list<std::pair<std::string_view, ElementClass>> rows{
      {"abbr acronym address article aside b basefont bdi bdo big center cite code dd dfn dt em figcaption "
       "figure footer header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt "
       "rtc "
       "ruby s samp search section small strike strong sub summary sup tt u var wbr",
       class_of<HTMLElement>},
      {"a", class_of<HTMLAnchorElement>},
      {"area", class_of<HTMLAreaElement>},
      {"audio", class_of<HTMLAudioElement>},
      {"base", class_of<HTMLBaseElement>},
      {"blockquote q", class_of<HTMLQuoteElement>},
      {"body", class_of<HTMLBodyElement>},
      {"br", class_of<HTMLBRElement>},
      {"button", class_of<HTMLButtonElement>},
      {"canvas", class_of<HTMLCanvasElement>},
      {"caption", class_of<HTMLTableCaptionElement>},
      {"col colgroup", class_of<HTMLTableColElement>},
      {"data", class_of<HTMLDataElement>},
      {"datalist", class_of<HTMLDataListElement>},
      {"details", class_of<HTMLDetailsElement>},
      {"dialog", class_of<HTMLDialogElement>},
      {"dir", class_of<HTMLDirectoryElement>},
      {"div", class_of<HTMLDivElement>},
      {"dl", class_of<HTMLDListElement>},
      {"embed", class_of<HTMLEmbedElement>},
      {"fieldset", class_of<HTMLFieldSetElement>},
      {"font", class_of<HTMLFontElement>},
      {"form", class_of<HTMLFormElement>},
      {"frame", class_of<HTMLFrameElement>},
      {"frameset", class_of<HTMLFrameSetElement>},
      {"h1 h2 h3 h4 h5 h6", class_of<HTMLHeadingElement>},
      {"head", class_of<HTMLHeadElement>},
      {"hr", class_of<HTMLHRElement>},
      {"html", class_of<HTMLHtmlElement>},
      {"iframe", class_of<HTMLIFrameElement>},
      {"img", class_of<HTMLImageElement>},
      {"input", class_of<HTMLInputElement>},
      {"ins del", class_of<HTMLModElement>},
      {"label", class_of<HTMLLabelElement>},
      {"legend", class_of<HTMLLegendElement>},
      {"li", class_of<HTMLLIElement>},
      {"link", class_of<HTMLLinkElement>},
      {"map", class_of<HTMLMapElement>},
      {"marquee", class_of<HTMLMarqueeElement>},
      {"menu", class_of<HTMLMenuElement>},
      {"meta", class_of<HTMLMetaElement>},
      {"meter", class_of<HTMLMeterElement>},
      {"object", class_of<HTMLObjectElement>},
      {"ol", class_of<HTMLOListElement>},
      {"optgroup", class_of<HTMLOptGroupElement>},
      {"option", class_of<HTMLOptionElement>},
      {"output", class_of<HTMLOutputElement>},
      {"p", class_of<HTMLParagraphElement>},
      {"param", class_of<HTMLParamElement>},
      {"picture", class_of<HTMLPictureElement>},
      {"pre listing xmp", class_of<HTMLPreElement>},
      {"progress", class_of<HTMLProgressElement>},
      {"script", class_of<HTMLScriptElement>},
      {"select", class_of<HTMLSelectElement>},
      {"selectedcontent", class_of<HTMLSelectedContentElement>},
      {"slot", class_of<HTMLSlotElement>},
      {"source", class_of<HTMLSourceElement>},
      {"span", class_of<HTMLSpanElement>},
      {"style", class_of<HTMLStyleElement>},
      {"table", class_of<HTMLTableElement>},
      {"td th", class_of<HTMLTableCellElement>},
      {"template", class_of<HTMLTemplateElement>},
      {"textarea", class_of<HTMLTextAreaElement>},
      {"thead tbody tfoot", class_of<HTMLTableSectionElement>},
      {"time", class_of<HTMLTimeElement>},
      {"title", class_of<HTMLTitleElement>},
      {"tr", class_of<HTMLTableRowElement>},
      {"track", class_of<HTMLTrackElement>},
      {"ul", class_of<HTMLUListElement>},
      {"video", class_of<HTMLVideoElement>},
  };
  std::unordered_map<Atom, ElementClass> table;
  for (const auto& [tags, element_class] : rows)
    for (const std::string_view tag : split_on_whitespace(tags)) table.emplace(Atom(tag), element_class);
  return table;
}

ElementClass svg_element_class(Atom local_name) {
  static const auto& table = *new std::unordered_map<Atom, ElementClass>{
      {"svg"_atom, class_of<SVGSVGElement>},
      {"g"_atom, class_of<SVGGElement>},
      {"defs"_atom, class_of<SVGDefsElement>},
      {"symbol"_atom, class_of<SVGSymbolElement>},
      {"use"_atom, class_of<SVGUseElement>},
      {"switch"_atom, class_of<SVGSwitchElement>},
      {"image"_atom, class_of<SVGImageElement>},
      {"foreignObject"_atom, class_of<SVGForeignObjectElement>},
      {"a"_atom, class_of<SVGAElement>},
      {"path"_atom, class_of<SVGPathElement>},
      {"rect"_atom, class_of<SVGRectElement>},
      {"circle"_atom, class_of<SVGCircleElement>},
      {"ellipse"_atom, class_of<SVGEllipseElement>},
      {"line"_atom, class_of<SVGLineElement>},
      {"polyline"_atom, class_of<SVGPolylineElement>},
      {"polygon"_atom, class_of<SVGPolygonElement>},
      {"text"_atom, class_of<SVGTextElement>},
      {"tspan"_atom, class_of<SVGTSpanElement>},
      {"textPath"_atom, class_of<SVGTextPathElement>},
      {"linearGradient"_atom, class_of<SVGLinearGradientElement>},
      {"radialGradient"_atom, class_of<SVGRadialGradientElement>},
      {"desc"_atom, class_of<SVGDescElement>},
      {"metadata"_atom, class_of<SVGMetadataElement>},
      {"title"_atom, class_of<SVGTitleElement>},
      {"style"_atom, class_of<SVGStyleElement>},
      {"script"_atom, class_of<SVGScriptElement>},
      {"marker"_atom, class_of<SVGMarkerElement>},
      {"stop"_atom, class_of<SVGStopElement>},
      {"pattern"_atom, class_of<SVGPatternElement>},
      {"view"_atom, class_of<SVGViewElement>},
      {"clipPath"_atom, class_of<SVGClipPathElement>},
      {"mask"_atom, class_of<SVGMaskElement>},
      {"filter"_atom, class_of<SVGFilterElement>},
  };
  const auto found = table.find(local_name);
  return found == table.end() ? class_of<SVGElement> : found->second;
}

}  // namespace

ElementClass html_element_class(Atom local_name) {
  static const auto& table = *new auto(make_html_table());
  if (const auto found = table.find(local_name); found != table.end()) return found->second;
  return is_valid_custom_element_name(local_name) ? class_of<HTMLElement> : class_of<HTMLUnknownElement>;
}

ElementClass element_class(const QualifiedName& name) {
  if (name.ns == ns::html()) return html_element_class(name.local);
  if (name.ns == ns::svg()) return svg_element_class(name.local);
  return name.ns == ns::mathml() ? class_of<MathMLElement> : class_of<Element>;
}

}  // namespace skiff::web
