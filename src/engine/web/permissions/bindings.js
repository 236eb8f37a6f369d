import { expose, extend } from "#bindings";

expose("Permissions");
expose("PermissionStatus", { header: "permissions.h" });
extend("Navigator", { header: "permissions.h", members: ["permissions"] });
