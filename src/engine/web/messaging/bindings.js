import { expose, extend } from "#bindings";

expose("MessagePort", { also: ["onmessageerror"], omit: ["onclose"], moreIdl: "attribute any onmessage;" });
expose("MessageChannel", { header: "message_port.h" });
expose("BroadcastChannel");
extend("Window", { header: "window_messaging.h", members: ["postMessage"] });
