import { expose, extend } from "#bindings";

/** @param {string} text */
const words = (text) => text.trim().split(/\s+/);

expose("HTMLFormElement");
expose("FormDataEvent");
expose("SubmitEvent", { header: "html_form_element.h" });
expose("HTMLFormControlsCollection", { header: "form_collections.h" });
expose("RadioNodeList", { header: "form_collections.h" });
expose("ValidityState", { header: "validation.h" });

expose("HTMLInputElement", { omit: words("alpha colorSpace width height showPicker") });
expose("HTMLTextAreaElement");
expose("HTMLButtonElement");
extend("HTMLButtonElement", { header: "../elements/commands.h", members: ["command"] });
extend("PopoverTargetAttributes", { header: "../elements/popover.h", members: "*" });
expose("HTMLLabelElement");
expose("HTMLSelectElement", { omit: ["showPicker"] });
expose("HTMLOptionsCollection", { header: "html_select_element.h", indexedGetter: true });
expose("HTMLOptionElement");
expose("HTMLSelectedContentElement");
expose("HTMLFieldSetElement", { header: "passive_controls.h" });
expose("HTMLOutputElement", { header: "passive_controls.h" });
expose("HTMLObjectElement", { header: "passive_controls.h", omit: words("contentDocument contentWindow getSVGDocument") });

for (const name of words("OptGroup Legend DataList Progress Meter"))
  expose(`HTML${name}Element`, { header: "../elements/plain_elements.h" });
extend("HTMLLegendElement", { header: "passive_controls.h", members: ["form"] });
extend("HTMLDataListElement", { header: "passive_controls.h", members: ["options"] });
extend("HTMLProgressElement", { header: "passive_controls.h", members: words("value position") });
extend("HTMLMeterElement", { header: "passive_controls.h", members: words("value min max low high optimum") });

for (const name of words("Input Button"))
  extend(`HTML${name}Element`, { header: "../elements/keyword_attributes.h", members: words("formMethod formEnctype") });
for (const name of words("Input TextArea Button Select Output Progress Meter"))
  extend(`HTML${name}Element`, { header: "form_owner.h", members: ["labels"] });
for (const name of words("Input TextArea Button Select Output FieldSet Object")) {
  extend(`HTML${name}Element`, {
    header: "validation.h",
    members: words("willValidate validity validationMessage checkValidity reportValidity setCustomValidity"),
  });
}
