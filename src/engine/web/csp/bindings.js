import { expose } from "#bindings";

expose("SecurityPolicyViolationEvent");
