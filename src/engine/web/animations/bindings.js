import { exposeScript, extend } from "#bindings";

exposeScript("animations.js", ["Animation", "KeyframeEffect"], { header: "animatable.h", natives: "animation_natives" });
extend("Animatable", { header: "animatable.h", members: "*" });
extend("DocumentOrShadowRoot", { header: "animatable.h", members: ["getAnimations"] });
