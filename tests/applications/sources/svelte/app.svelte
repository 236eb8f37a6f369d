<script>
  import { flip } from "svelte/animate";
  import { slide } from "svelte/transition";

  let items = $state(JSON.parse(localStorage.getItem("items")) ?? []);
  let name = $state("");
  let shown = $state("all");
  let path = $state(location.pathname);
  if (!localStorage.getItem("items")) fetch("/items.json").then(async (response) => (items = await response.json()));
  $effect(() => localStorage.setItem("items", JSON.stringify(items)));

  function add(event) {
    event.preventDefault();
    items.push({ name, packed: false });
    name = "";
  }
  function follow(event) {
    event.preventDefault();
    history.pushState(null, "", (path = event.target.pathname));
  }
</script>

<svelte:window onpopstate={() => (path = location.pathname)} />
<main>
  <a href="/about" onclick={follow}>About</a>
  {#if path === "/about"}
    {#await import("./about.svelte") then { default: About }}<About />{/await}
  {:else}
    <form onsubmit={add}><input aria-label="Item" required bind:value={name}></form>
    <select aria-label="Show" bind:value={shown}><option>all</option><option>left</option></select>
    <ul>
      {#each items.filter((each) => shown === "all" || !each.packed) as item (item.name)}
        <li transition:slide={{ duration: 100 }} animate:flip={{ duration: 100 }}>
          <label><input type="checkbox" bind:checked={item.packed}>{item.name}</label>
          <button onclick={() => items.splice(items.indexOf(item), 1)}>Remove</button>
        </li>
      {/each}
    </ul>
    <p>{items.filter((item) => !item.packed).length} of {items.length} left</p>
  {/if}
</main>
