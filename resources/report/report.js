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

// A table that holds every combination of its first columns becomes controls, and shows the chosen row.
for (const table of document.querySelectorAll("table.choices")) {
  const rows = [...table.tBodies[0].rows];
  const headers = [...table.tHead.rows[0].cells].slice(0, Number(table.dataset.choices));
  const form = document.createElement("form");
  const readers = headers.map((header, column) => {
    const cells = [...new Map(rows.map((row) => [row.cells[column].textContent, row.cells[column]])).values()];
    const values = cells.sort((a, b) => (a.dataset.value ?? 0) - (b.dataset.value ?? 0)).map((cell) => cell.textContent);
    const first = values.indexOf(rows[0].cells[column].textContent);
    const label = form.appendChild(document.createElement("label"));
    if (header.classList.contains("flag")) {
      const box = Object.assign(document.createElement("input"), {type: "checkbox", checked: true});
      label.append(box, header.textContent);
      return () => values[box.checked ? first : 1 - first];
    }
    if (header.classList.contains("number")) {
      const slider = Object.assign(document.createElement("input"), {type: "range", max: values.length - 1, value: first});
      const shown = document.createElement("output");
      label.append(header.textContent, slider, shown);
      return () => (shown.value = values[slider.value]);
    }
    const list = document.createElement("select");
    list.append(...values.map((value) => new Option(value)));
    label.append(header.textContent, list);
    return () => values[list.selectedIndex];
  });
  const update = () => {
    const chosen = readers.map((read) => read());
    rows.forEach((row) => { row.hidden = chosen.some((value, column) => row.cells[column].textContent !== value); });
  };
  for (const row of table.rows)
    headers.forEach((_, column) => { row.cells[column].hidden = true; });
  form.addEventListener("input", update);
  table.parentElement.before(form);
  update();
}

// Paper cannot be unfolded. Stacks stay as the reader left them, since they would fill pages.
let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = [...document.querySelectorAll("details:not([open])")].filter((part) => !part.closest("td, .stack"));
  openedForPrint.forEach((part) => { part.open = true; });
});
addEventListener("afterprint", () => openedForPrint.forEach((part) => { part.open = false; }));
