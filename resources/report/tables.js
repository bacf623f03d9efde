
/** The rows that hold data, each with the row below it in which its stack is unfolded. */
const dataRowsOf = (table) => [...table.tBodies[0].rows].filter((row) => row.cells[0].tagName === "TD" && !row.owner);
const rawTextOf = (cell) => cell.querySelector("[data-raw]")?.dataset.raw ?? "";
const withStack = (row) => (row.stackRow ? [row, row.stackRow] : [row]);

function makeSortable(table) {
  const headers = [...table.tHead.rows[0].cells];
  headers.forEach((header, column) => header.addEventListener("click", () => {
    const numeric = header.classList.contains("number");
    const current = header.getAttribute("aria-sort");
    const descending = current ? current === "ascending" : numeric;
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", descending ? "descending" : "ascending");

    const value = (row) => Number(row.cells[column].dataset.value ?? -Number.MAX_VALUE);
    const text = (row) => (row.cells[column].querySelector("summary") ?? row.cells[column]).textContent;
    const compare = numeric ? (a, b) => value(a) - value(b)
                            : (a, b) => text(a).localeCompare(text(b), undefined, {numeric: true});
    table.tBodies[0].append(...dataRowsOf(table).sort(descending ? (a, b) => compare(b, a) : compare).flatMap(withStack));
  }));
}

/** A table that holds every combination of its first columns becomes controls, and shows the chosen row. */
function makeChoices(table) {
  const rows = [...table.tBodies[0].rows];
  const headers = [...table.tHead.rows[0].cells].slice(0, Number(table.dataset.choices));
  const form = make("form");
  const readers = headers.map((header, column) => {
    const cells = [...new Map(rows.map((row) => [row.cells[column].textContent, row.cells[column]])).values()];
    const values = cells.sort((a, b) => (a.dataset.value ?? 0) - (b.dataset.value ?? 0)).map((cell) => cell.textContent);
    const first = values.indexOf(rows[0].cells[column].textContent);
    const label = form.appendChild(make("label"));
    if (header.classList.contains("flag")) {
      const box = make("input", {type: "checkbox", checked: true});
      label.append(box, header.textContent);
      return () => values[box.checked ? first : 1 - first];
    }
    if (header.classList.contains("number")) {
      const slider = make("input", {type: "range", max: values.length - 1, value: first});
      const shown = make("output");
      label.append(header.textContent, slider, shown);
      return () => (shown.value = values[slider.value]);
    }
    const list = make("select", {}, ...values.map((value) => new Option(value)));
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

const units = {ns: 1, us: 1e3, ms: 1e6, s: 1e9, "%": 0.01, "×": 1, b: 1, kb: 1e3, mb: 1e6, gb: 1e9, tb: 1e12, "gb/s": 1,
               kib: 2 ** 10, mib: 2 ** 20, gib: 2 ** 30, "": 1};

/** "1.5ms" as nanoseconds, and the like. NaN for anything else. */
function amountOf(text) {
  const [, digits, unit] = /^([-+]?[\d.]+)(.*)$/.exec(text.toLowerCase().replace(/[,\s]/g, "")) ?? [];
  return Number(digits) * units[unit];
}

/** A test of a row. A word such as "rank=3" is a condition if a column has that name, and else just a word. */
function rowTest(word, headers) {
  const [, name, sign, wanted] = /^([^=<>]+)(=|[<>]=?)(.+)$/.exec(word) ?? [];
  const namesOf = (header) =>
    [header.textContent.toLowerCase().replaceAll(" ", "_"), header.querySelector("button")?.dataset.key ?? ""];
  const exact = headers.findIndex((header) => namesOf(header).includes(name));
  const column = exact >= 0 || !name ? exact
                                     : headers.findIndex((header) => namesOf(header).some((each) => each.startsWith(name)));
  if (column < 0)
    return (row) => textOfRow(row).includes(word);
  const limit = amountOf(wanted);
  return (row) => {
    const cell = row.cells[column];
    const shown = amountOf(cell.textContent);
    const value = cell.dataset.value ? Number(cell.dataset.value) : shown;
    if (sign === "=")
      return cell.textContent.toLowerCase() === wanted || rawTextOf(cell).toLowerCase() === wanted ||
             value === limit || shown === limit;
    return (sign[0] === "<" ? value < limit : value > limit) || (sign.length > 1 && value === limit);
  };
}

function textOfRow(row) {
  row.searched ??= [...row.cells].flatMap((cell) => [cell.textContent, rawTextOf(cell)]).join("\n").toLowerCase();
  return row.searched;
}

function depthOfRow(row) {
  return row.cells[0].classList.contains("place") ? 1 : parseInt(row.querySelector("td > div")?.style.marginLeft) || 0;
}

function addFilter(table, words) {
  const status = make("output", {className: "muted"});
  const box = makeSearchBox(words.filter, () => {
    const tests = wordsOf(box.value).map((word) => rowTest(word, [...table.rows[0].cells]));
    const rows = dataRowsOf(table).filter((row) => !row.classList.contains("left-out"));
    let found = 0;
    // In a tree, a row keeps those above it. Going backwards meets them after it.
    let keepsAbove = 0;
    for (const row of rows.reverse()) {
      const passes = tests.every((test) => test(row));
      const depth = depthOfRow(row);
      const isShown = passes || depth < keepsAbove;
      found += passes;
      keepsAbove = isShown ? depth : keepsAbove;
      withStack(row).forEach((each) => { each.hidden = !isShown; });
    }
    status.value = tests.length > 0 ? fill(words.rowsOf, formatCount(found), formatCount(rows.length)) : "";
  }, {title: words.filterHelp});
  const frame = table.closest(".scroll") ?? table;
  const heading = frame.previousElementSibling;
  const tools = make("div", {className: "filter"}, status, box);
  if (heading?.matches("h3, h5")) {
    const both = make("div", {className: "headed"});
    heading.before(both);
    both.append(heading, tools);
  } else {
    frame.before(tools);
  }
}

/** A stack needs the whole width, so it unfolds into a row of its own. */
function unfoldBelow(fold) {
  const row = fold.closest("tr");
  if (!row.stackRow) {
    textOfRow(row);
    const stack = make("div", {}, ...[...fold.children].slice(1));
    row.stackRow = make("tr", {className: "unfolded", owner: row}, make("td", {colSpan: row.cells.length}, stack));
    row.after(row.stackRow);
  }
  row.stackRow.classList.toggle("folded", !fold.open);
}

/** Leaves out the rows of communication, or brings them back. The shares are of `rest` while they are left out. */
function hideCommunicationRows(table, isHidden, rest) {
  const columnOf = (key) => table.tHead.querySelector(`[data-key="${key}"]`).closest("th").cellIndex;
  const [total, share] = [columnOf("total_ns"), columnOf("share")];
  for (const row of dataRowsOf(table)) {
    const cell = row.cells[share];
    if (cell.querySelector(".communication")) {
      withStack(row).forEach((each) => each.classList.toggle("left-out", isHidden));
      continue;
    }
    cell.ofWhole ??= Number(cell.dataset.value);
    const value = isHidden ? row.cells[total].dataset.value / rest : cell.ofWhole;
    cell.dataset.value = value;
    cell.textContent = value > 0 && value < 0.0005 ? "<0.1%" : `${(value * 100).toFixed(1)}%`;
    cell.style.setProperty("--share", `${value * 100}%`);
  }
}

/** A switch stands after its table or before its flame graph, and all of a page move together. */
function setUpCommunicationSwitches(page) {
  const switches = [...page.querySelectorAll(".communication-switch")].map((label) => {
    const frame = label.previousElementSibling?.matches(".scroll") ? label.previousElementSibling : null;
    const tools = frame?.previousElementSibling;
    const filter = tools?.querySelector("input[type=search]");
    filter?.parentElement.prepend(label);
    return {box: label.querySelector("input"), table: frame?.querySelector("table"), filter, rest: Number(label.dataset.rest)};
  });
  const apply = ({target: {checked}}) => {
    page.classList.toggle("hides-communication", checked);
    for (const {box, table, filter, rest} of switches) {
      box.checked = checked;
      if (table)
        hideCommunicationRows(table, checked, rest);
      filter?.dispatchEvent(new Event("input"));
    }
  };
  switches.forEach(({box}) => box.addEventListener("change", apply));
}

function setUpTables(page, words) {
  page.querySelectorAll("table.sortable").forEach(makeSortable);
  page.querySelectorAll("table.choices").forEach(makeChoices);
  page.querySelectorAll("table:not(.choices)").forEach((table) => addFilter(table, words));
  setUpCommunicationSwitches(page);
  page.addEventListener("toggle", (event) => event.target.matches("td > details") && unfoldBelow(event.target), true);
}
