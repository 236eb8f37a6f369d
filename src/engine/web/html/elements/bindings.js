import { expose, extend } from "#bindings";

/** @param {string} text */
const words = (text) => text.trim().split(/\s+/);
/** @param {string} name @param {string} members */
const keywords = (name, members) => extend(name, { header: "keyword_attributes.h", members: words(members) });

extend("Document", {
  header: "document_accessors.h",
  members: words(`title dir body head images embeds plugins links forms scripts anchors applets getElementsByName
    onreadystatechange onvisibilitychange`),
});
extend("Document", { header: "document_names.h", members: ["named getter"] });
extend("Document", { header: "focus.h", members: ["hasFocus"] });
extend("DocumentOrShadowRoot", { header: "focus.h", members: ["activeElement"] });

expose("HTMLElement", { only: words("title lang inert accessKey") });
extend("HTMLElement", {
  header: "html_element_api.h",
  members: words("translate hidden click draggable spellcheck contentEditable isContentEditable"),
});
extend("HTMLElement", { header: "inner_text.h", members: ["innerText", "outerText"] });
extend("HTMLElement", { header: "popover.h", members: words("popover showPopover hidePopover togglePopover") });
keywords("HTMLElement", "dir enterKeyHint inputMode");
extend("HTMLOrSVGOrMathMLElement", { header: "focus.h", members: words("autofocus tabIndex focus blur") });
extend("HTMLOrSVGOrMathMLElement", { header: "html_element_api.h", members: ["nonce"] });
extend("HTMLOrSVGOrMathMLElement", { header: "dom_string_map.h", members: ["dataset"] });
expose("DOMStringMap");

/** @param {string} name @param {string} [omitted] what is absent, or comes from free functions below */
const plain = (name, omitted = "") => expose(`HTML${name}Element`, { header: "plain_elements.h", omit: words(omitted) });
for (const name of words(`Unknown Html Head Body Heading Paragraph HR Pre Quote OList UList Menu LI DList Div
  Data Time Span BR Mod Picture Source Map FrameSet Directory Font Param Title Table TableCaption TableCol
  TableSection TableRow TableCell`))
  plain(name);
plain("Embed", "getSVGDocument");
plain("Track", "readyState track");
plain("Marquee", "loop start stop");
expose("HTMLFrameElement", { header: "../html_iframe_element.h" });
plain("Canvas", "toDataURL toBlob transferControlToOffscreen");
extend("HTMLTitleElement", { header: "plain_element_api.h", members: ["text"] });
extend("HTMLMapElement", { header: "plain_element_api.h", members: ["areas"] });
extend("HTMLCanvasElement", { header: "plain_element_api.h", members: words("width height getContext") });
keywords("HTMLTrackElement", "kind");

const rows = words("rows insertRow deleteRow");
extend("HTMLTableElement", {
  header: "tables.h",
  members: [
    ...rows,
    ...words("caption createCaption deleteCaption tHead createTHead deleteTHead tFoot createTFoot deleteTFoot"),
    ...words("tBodies createTBody"),
  ],
});
extend("HTMLTableSectionElement", { header: "tables.h", members: rows });
extend("HTMLTableRowElement", { header: "tables.h", members: words("rowIndex sectionRowIndex cells insertCell deleteCell") });
extend("HTMLTableCellElement", { header: "tables.h", members: ["cellIndex"] });
keywords("HTMLTableCellElement", "scope");

for (const name of ["HTMLAnchorElement", "HTMLAreaElement"]) {
  expose(name, { header: "hyperlinks.h", also: ["HyperlinkElementUtils", "HTMLHyperlinkElementUtils"] });
  keywords(name, "referrerPolicy");
}
expose("HTMLBaseElement");
expose("HTMLMetaElement");
expose("HTMLStyleElement");
expose("HTMLLinkElement");
keywords("HTMLLinkElement", "crossOrigin as referrerPolicy fetchPriority");
expose("HTMLImageElement", { omit: ["controls"] });
keywords("HTMLImageElement", "crossOrigin referrerPolicy decoding loading fetchPriority");

expose("HTMLMediaElement", {
  header: "media_elements.h",
  only: words(`src autoplay loop controls defaultMuted canPlayType paused readyState play pause load ended seeking
    duration networkState currentSrc currentTime volume muted playbackRate`),
});
keywords("HTMLMediaElement", "crossOrigin preload");
expose("HTMLVideoElement", { header: "media_elements.h" });
expose("HTMLAudioElement", { header: "media_elements.h" });

expose("HTMLTemplateElement", { omit: words("htmlFor shadowRootSlotAssignment") });
keywords("HTMLTemplateElement", "shadowRootMode");
expose("HTMLSlotElement");
expose("HTMLDetailsElement");
expose("HTMLDialogElement", { omit: ["closedBy"] });
expose("ToggleEvent", { omit: ["source"] });

expose("SVGElement", { header: "foreign_elements.h", only: ["ownerSVGElement"] });
for (const name of ["SVGGraphicsElement", "SVGSVGElement", "MathMLElement"])
  expose(name, { header: "foreign_elements.h", only: [] });

expose("HTMLAllCollection");
extend("Document", { header: "html_all_collection.h", members: ["all"] });
expose("CommandEvent", { header: "commands.h" });
expose("SVGScriptElement", { header: "../scripting/html_script_element.h", only: ["type"] });
extend("Document", { header: "document_accessors.h", members: words("fgColor linkColor vlinkColor alinkColor bgColor") });
