<template><h1>Pack light</h1></template>
