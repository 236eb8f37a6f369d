import { expose, extend } from "#bindings";

const childMarkup = ["innerHTML", "getHTML", "setHTMLUnsafe"];

expose("DOMParser", { header: "markup.h" });
extend("Element", { header: "markup.h", members: [...childMarkup, "outerHTML", "insertAdjacentHTML"] });
extend("ShadowRoot", { header: "markup.h", members: childMarkup });
extend("Document", { header: "markup.h", members: ["parseHTMLUnsafe"] });
extend("Document", { header: "document_writing.h", members: ["open", "close", "write", "writeln"] });
