import { expose, extend } from "#bindings";

/** @param {string} text */
const words = (text) => text.trim().split(/\s+/);

expose("Node", {
  only: words(`nodeType isConnected parentNode parentElement hasChildNodes firstChild lastChild previousSibling
    nextSibling contains insertBefore appendChild replaceChild removeChild`),
  headers: ["engine/web/dom/element.h"],
});
extend("Node", {
  header: "node_api.h",
  members: words(`nodeName baseURI ownerDocument getRootNode childNodes nodeValue textContent normalize cloneNode
    isEqualNode isSameNode compareDocumentPosition lookupPrefix lookupNamespaceURI isDefaultNamespace`),
});
extend("ParentNode", {
  header: "node_api.h",
  headers: ["engine/web/dom/html_collection.h"],
  members: words("children firstElementChild lastElementChild childElementCount prepend append replaceChildren moveBefore"),
});
for (const mixin of ["NonDocumentTypeChildNode", "ChildNode", "Slottable"])
  extend(mixin, { header: "node_api.h", members: "*" });

const searches = words("getElementsByTagName getElementsByTagNameNS getElementsByClassName");

expose("Element", { only: ["localName", "tagName"] });
extend("Element", {
  header: "element_api.h",
  members: words(`namespaceURI prefix id className classList part slot hasAttributes attributes getAttributeNames
    getAttribute getAttributeNS setAttribute setAttributeNS removeAttribute removeAttributeNS toggleAttribute
    hasAttribute hasAttributeNS getAttributeNode getAttributeNodeNS setAttributeNode setAttributeNodeNS
    removeAttributeNode attachShadow shadowRoot insertAdjacentElement insertAdjacentText ARIAMixin`),
});
extend("Element", { header: "html_collection.h", members: searches });

expose("Document", {
  only: words("constructor contentType doctype documentElement getElementById"),
  aliases: ["HTMLDocument"],
  keepsBuiltIns: true,
});
expose("XMLDocument", { header: "document.h" });
extend("Document", {
  header: "document_api.h",
  members: words(`URL documentURI compatMode characterSet charset inputEncoding createElement createElementNS
    createDocumentFragment createTextNode createCDATASection createComment createProcessingInstruction
    createAttribute createAttributeNS importNode adoptNode`),
});
extend("Document", { header: "html_collection.h", members: searches });
extend("Document", { header: "dom_implementation.h", members: ["implementation"] });
expose("DOMImplementation");

expose("DocumentType");
expose("DocumentFragment", { also: ["getElementById"] });
expose("ShadowRoot");
expose("Attr");
expose("CharacterData");
expose("Text");
expose("CDATASection", { header: "text.h" });
expose("Comment");
expose("ProcessingInstruction", { only: ["target"] });

expose("NodeList");
expose("HTMLCollection");
expose("NamedNodeMap");
expose("DOMTokenList");
