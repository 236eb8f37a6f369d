import { drivers, testDriver } from "../drivers/index.js";

for (const name of drivers) if (name.includes(process.env.SKIFF_TEST_DRIVER ?? "")) await testDriver(name);
