import { expose } from "#bindings";

expose("console", {
  moreIdl: `undefined profile(optional DOMString title = ""); undefined profileEnd(optional DOMString title = "");
    undefined timeStamp(optional DOMString label = "");`,
});
