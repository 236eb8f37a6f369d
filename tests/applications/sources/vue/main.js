import { createApp } from "vue";
import { createRouter, createWebHistory } from "vue-router";

import App from "./app.vue";
import List from "./list.vue";

const routes = [
  { path: "/", component: List },
  { path: "/about", component: () => import("./about.vue") },
];
createApp(App).use(createRouter({ history: createWebHistory(), routes })).mount("#app");
