import { expose } from "#bindings";

expose("FormData");
expose("ProgressEvent");
expose("XMLHttpRequest");
expose("XMLHttpRequestEventTarget", { header: "xml_http_request.h" });
expose("XMLHttpRequestUpload", { header: "xml_http_request.h" });
