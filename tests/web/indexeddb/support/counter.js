// Adds 1 to a record, twenty times, and closes when asked to.
indexedDB.open("shared").onsuccess = async ({ target: { result: database } }) => {
  database.onversionchange = () => database.close();
  for (let i = 0; i < 20; i++) {
    const store = database.transaction("counts", "readwrite").objectStore("counts");
    store.get("n").onsuccess = (event) => store.put((event.target.result ?? 0) + 1, "n");
    await new Promise((resolve) => (store.transaction.oncomplete = resolve));
  }
  postMessage("done");
};
