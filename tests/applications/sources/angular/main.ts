import { HttpClient, provideHttpClient } from "@angular/common/http";
import { Component, computed, effect, inject, signal } from "@angular/core";
import { FormsModule } from "@angular/forms";
import { bootstrapApplication } from "@angular/platform-browser";
import { provideRouter, RouterLink, RouterOutlet } from "@angular/router";

type Item = { name: string; packed: boolean };

@Component({
  selector: "app-list",
  imports: [FormsModule],
  styles: "li { margin: 2px }",
  template: `
    <form (ngSubmit)="add()"><input name="item" aria-label="Item" required [(ngModel)]="name" /></form>
    <select aria-label="Show" [(ngModel)]="shown"><option>all</option><option>left</option></select>
    <ul>
      @for (item of shown() === "all" ? items() : left(); track item.name) {
        <li>
          <label><input type="checkbox" [checked]="item.packed" (change)="toggle(item)" />{{ item.name }}</label>
          <button (click)="remove(item)">Remove</button>
        </li>
      }
    </ul>
    <p>{{ left().length }} of {{ items().length }} left</p>`,
})
class List {
  items = signal<Item[]>(JSON.parse(localStorage.getItem("items") ?? "[]"));
  left = computed(() => this.items().filter((item) => !item.packed));
  name = signal("");
  shown = signal("all");

  constructor() {
    if (!localStorage.getItem("items")) inject(HttpClient).get<Item[]>("/items.json").subscribe(this.items.set);
    effect(() => localStorage.setItem("items", JSON.stringify(this.items())));
  }
  add(): void {
    this.items.update((items) => [...items, { name: this.name(), packed: false }]);
    this.name.set("");
  }
  toggle(item: Item): void {
    this.items.update((items) => items.map((each) => (each === item ? { ...item, packed: !item.packed } : each)));
  }
  remove(item: Item): void {
    this.items.update((items) => items.filter((each) => each !== item));
  }
}

@Component({
  selector: "app-root",
  imports: [RouterLink, RouterOutlet],
  template: `<main><a routerLink="/about">About</a><router-outlet /></main>`,
})
class App {}

const routes = [
  { path: "", component: List },
  { path: "about", loadComponent: () => import("./about") },
];
bootstrapApplication(App, { providers: [provideRouter(routes), provideHttpClient()] });
