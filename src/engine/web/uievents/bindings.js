import { expose, extend } from "#bindings";

expose("UIEvent", { also: ["which", "initUIEvent"] });
expose("FocusEvent", { header: "ui_event.h" });
expose("InputEvent", { header: "ui_event.h" });
expose("CompositionEvent", { header: "ui_event.h", also: ["initCompositionEvent"] });
expose("KeyboardEvent", { also: ["charCode", "keyCode", "initKeyboardEvent"] });
expose("MouseEvent", { omit: ["layerX", "layerY"], also: ["x", "y", "initMouseEvent"] });
expose("PointerEvent", {
  header: "mouse_event.h",
  omit: ["altitudeAngle", "azimuthAngle", "persistentDeviceId", "getCoalescedEvents", "getPredictedEvents"],
});
expose("WheelEvent", { header: "mouse_event.h", omit: ["momentum"] });
extend("Document", { header: "create_event.h", members: ["createEvent"] });

expose("BeforeUnloadEvent", { header: "../html/before_unload_event.h", names: { returnValue: "message" } });
for (const name of ["DataTransfer", "DataTransferItemList", "DataTransferItem"]) expose(name, { header: "data_transfer.h" });
for (const name of ["DragEvent", "ClipboardEvent"]) expose(name, { header: "transfer_events.h" });
expose("Touch", { header: "touch_event.h", omit: ["altitudeAngle", "azimuthAngle", "touchType"] });
expose("TouchList", { header: "touch_event.h" });
// The IDL makes this a named getter, which no browser has.
expose("TouchEvent", { omit: ["getModifierState"] });
