<template>
  <main><RouterLink to="/about">About</RouterLink><RouterView /></main>
</template>
