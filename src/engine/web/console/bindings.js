import { expose } from "#bindings";

expose("console");
