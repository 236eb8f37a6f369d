import { expose } from "#bindings";

expose("TextDecoder", { header: "text_codecs.h", also: ["encoding", "fatal", "ignoreBOM"] });
expose("TextEncoder", { header: "text_codecs.h", also: ["encoding"] });
