import { extend } from "#bindings";

extend("Element", { header: "mouse.h", members: ["setPointerCapture", "releasePointerCapture", "hasPointerCapture"] });
extend("MouseEvent", { header: "mouse.h", members: ["pageX", "pageY", "offsetX", "offsetY"] });
extend("Document", {
  header: "commands.h",
  members: ["execCommand", "queryCommandSupported", "queryCommandEnabled", "queryCommandState", "queryCommandValue"],
});
