// Milliseconds for the first style and layout of 5,000 elements, and for 500 rounds of a write and a read.
(() => {
  /** @param {number} row */
  const markup = (row) =>
    `<div style="display: flex; gap: 8px"><b>Row ${row}</b><p>Some words that <a href="#">fill</a> a line or <i>two</i></p></div>`;
  document.body.innerHTML = Array.from({ length: 1000 }, (_, row) => markup(row)).join("");
  const start = performance.now();
  let total = document.body.offsetHeight;
  const laidOut = performance.now();
  const target = document.querySelectorAll("p")[500];
  for (let round = 0; round < 500; round++) {
    target.style.width = `${100 + round}px`;
    total += target.offsetHeight;
  }
  return JSON.stringify({ first: laidOut - start, loop: performance.now() - laidOut, total });
})();
