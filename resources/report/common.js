// The scripts of a page are joined into one. Profile text only ever becomes text nodes, never markup.

/** `properties` with a dash in their name become attributes. */
function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-"))
      element.setAttribute(name, value);
    else
      element[name] = value;
  }
  element.append(...children.filter((child) => child));
  return element;
}

const makeButton = (label, onclick, properties = {}) => make("button", {type: "button", onclick, ...properties}, label);
const makeSearchBox = (label, oninput, properties = {}) =>
  make("input", {type: "search", placeholder: label, "aria-label": label, autocomplete: "off", oninput, ...properties});

const dataIn = (part, name) => JSON.parse(part.querySelector(`script[data-name="${name}"]`).textContent);
const fill = (pattern, ...values) => pattern.replace(/%([1-9])/g, (_, number) => values[number - 1]);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const wordsOf = (query) => query.toLowerCase().split(/\s+/).filter((word) => word);
const formatCount = (count) => count.toLocaleString("en");

/** As the program spells it. */
function formatDuration(nanoseconds) {
  const size = Math.abs(nanoseconds);
  if (size < 1e3)
    return `${Math.round(nanoseconds)} ns`;
  const [unit, name] = size < 999995 ? [1e3, "us"] : size < 999995e3 ? [1e6, "ms"] : [1e9, "s"];
  return `${(nanoseconds / unit).toFixed(2)} ${name}`;
}
