<script setup>
import { onMounted, ref, watch } from "vue";

const items = ref([]);
const name = ref("");
const shown = ref("all");
onMounted(async () => (items.value = JSON.parse(localStorage.getItem("items")) ?? (await (await fetch("/items.json")).json())));
watch(items, () => localStorage.setItem("items", JSON.stringify(items.value)), { deep: true });
function add() {
  items.value.push({ name: name.value, packed: false });
  name.value = "";
}
</script>

<template>
  <form @submit.prevent="add"><input v-model="name" aria-label="Item" required></form>
  <select v-model="shown" aria-label="Show"><option>all</option><option>left</option></select>
  <TransitionGroup tag="ul">
    <li v-for="item in items.filter((each) => shown === 'all' || !each.packed)" :key="item.name">
      <label><input v-model="item.packed" type="checkbox">{{ item.name }}</label>
      <button @click="items.splice(items.indexOf(item), 1)">Remove</button>
    </li>
  </TransitionGroup>
  <p>{{ items.filter((item) => !item.packed).length }} of {{ items.length }} left</p>
</template>

<style scoped>
.v-enter-active, .v-leave-active { transition: opacity 0.1s }
.v-enter-from, .v-leave-to { opacity: 0 }
</style>
