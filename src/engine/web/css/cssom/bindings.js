import { expose, extend } from "#bindings";

expose("CSSStyleDeclaration", {
  moreIdl: `getter DOMString (DOMString name);
            [CEReactions] setter undefined (DOMString name, [LegacyNullToEmptyString] DOMString value);`,
  setsKnownNamesOnly: true,
  headers: ["engine/web/css/cssom/css_rule.h"],
});
extend("ElementCSSInlineStyle", { header: "css_style_declaration.h", members: ["style"] });
extend("Window", { header: "css_style_declaration.h", members: ["getComputedStyle"] });

expose("StyleSheet", { header: "css_style_sheet.h", only: [] });
extend("StyleSheet", { header: "css_style_sheet.h", members: ["type", "href", "ownerNode", "parentStyleSheet", "title", "media", "disabled"] });
expose("CSSStyleSheet", { also: ["rules", "addRule", "removeRule"] });
expose("StyleSheetList");
expose("MediaList");
extend("DocumentOrShadowRoot", { header: "style_sheet_list.h", members: ["styleSheets", "adoptedStyleSheets"] });
for (const name of ["HTMLStyleElement", "HTMLLinkElement"]) extend(name, { header: "sheet_loading.h", members: ["sheet"] });

expose("CSSRule", { also: ["KEYFRAMES_RULE", "KEYFRAME_RULE", "SUPPORTS_RULE"] });
for (const name of ["CSSRuleList", "CSSGroupingRule"]) expose(name, { header: "css_rule.h" });
for (const name of ["CSSStyleRule", "CSSNestedDeclarations", "CSSKeyframeRule"]) expose(name, { header: "style_rules.h" });
for (const name of ["Condition", "Supports", "LayerBlock", "LayerStatement", "Import", "Namespace", "Property", "Keyframes"])
  expose(`CSS${name}Rule`, { header: "at_rules.h" });
expose("CSSMediaRule", { header: "at_rules.h", omit: ["matches"] });
for (const name of ["CSSContainerRule", "CSSFontFaceRule"]) expose(name, { header: "at_rules.h", only: [] });

expose("FontFaceSet", { only: ["ready", "status"] });
extend("Document", { header: "font_face_set.h", members: ["fonts"] });

expose("CSS", { header: "css_namespace.h", only: ["escape", "supports"] });
expose("MediaQueryList");
expose("MediaQueryListEvent", { header: "media_query_list.h" });
extend("Window", { header: "media_query_list.h", members: ["matchMedia"] });

expose("AnimationEvent", { header: "animation_events.h", names: { animationName: "name" } });
expose("TransitionEvent", { header: "animation_events.h", names: { propertyName: "name" } });
