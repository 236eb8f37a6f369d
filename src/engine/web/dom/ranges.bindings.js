import { expose, extend } from "#bindings";

expose("MutationObserver");
expose("MutationRecord");

expose("AbstractRange", { header: "range.h" });
expose("StaticRange", { header: "range.h" });
expose("Range");
extend("Range", { header: "contextual_fragment.h", members: ["createContextualFragment"] });
extend("Document", { header: "range.h", members: ["createRange"] });

expose("NodeFilter", { header: "filtered_traversal.h" });
expose("NodeIterator");
expose("TreeWalker");
extend("Document", { header: "node_iterator.h", members: ["createNodeIterator"] });
extend("Document", { header: "tree_walker.h", members: ["createTreeWalker"] });

expose("Selection", { omit: ["getComposedRanges", "modify"] });
for (const name of ["Document", "Window"]) extend(name, { header: "selection.h", members: ["getSelection"] });
