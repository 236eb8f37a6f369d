import { exposeScript, extend } from "#bindings";

const header = "matrices.h";
exposeScript("matrices.js", ["DOMMatrixReadOnly", "DOMMatrix", "WebKitCSSMatrix", "DOMQuad"], { header });
extend("DOMPointReadOnly", { header, members: ["matrixTransform"] });
