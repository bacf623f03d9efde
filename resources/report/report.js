for (const table of document.querySelectorAll("table.sortable")) {
  const headers = [...table.tHead.rows[0].cells];
  headers.forEach((header, column) => header.addEventListener("click", () => {
    const numeric = header.classList.contains("number");
    const current = header.getAttribute("aria-sort");
    const descending = current ? current === "ascending" : numeric;
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", descending ? "descending" : "ascending");

    const value = (row) => Number(row.cells[column].dataset.value ?? -1);
    const text = (row) => row.cells[column].textContent;
    const compare = numeric ? (a, b) => value(a) - value(b)
                            : (a, b) => text(a).localeCompare(text(b), undefined, {numeric: true});
    const body = table.tBodies[0];
    body.append(...[...body.rows].sort(descending ? (a, b) => compare(b, a) : compare));
  }));
}

// Paper cannot be unfolded. Stacks stay as the reader left them, since they would fill pages.
let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = [...document.querySelectorAll("details:not([open])")].filter((part) => !part.closest("td, .stack"));
  openedForPrint.forEach((part) => { part.open = true; });
});
addEventListener("afterprint", () => openedForPrint.forEach((part) => { part.open = false; }));
