import { expose, extend } from "#bindings";

for (const name of ["Geolocation", "GeolocationPosition", "GeolocationCoordinates", "GeolocationPositionError"]) {
  expose(name, { header: "geolocation.h" });
}
extend("Navigator", { header: "geolocation.h", members: ["geolocation"] });
expose("IdleDetector");
