import { expose } from "#bindings";

expose("XMLSerializer");
