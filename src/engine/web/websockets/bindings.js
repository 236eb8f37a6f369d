import { expose } from "#bindings";

expose("WebSocket");
expose("CloseEvent");
