import { Component } from "@angular/core";

@Component({ selector: "app-about", template: "<h1>Pack light</h1>" })
export default class About {}
