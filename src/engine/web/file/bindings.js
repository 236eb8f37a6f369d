import { expose } from "#bindings";

expose("Blob", { omit: ["textStream"] });
expose("File", { header: "blob.h" });
expose("FileList");
expose("FileReader");
