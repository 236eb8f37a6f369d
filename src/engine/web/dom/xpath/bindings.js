import { expose, extend } from "#bindings";

for (const name of ["XPathResult", "XPathExpression", "XPathEvaluator"]) expose(name, { header: "xpath_api.h" });
extend("XPathEvaluatorBase", { header: "xpath_api.h", members: "*" });
