
/** The code of a block, without its label or line numbers. */
function codeOf(block) {
  const text = block.textContent;
  if (block.matches(".source"))
    return text.replace(/^[▸ ] *\d+ {2}/gm, "");
  return block.firstElementChild?.matches(".muted") ? text.slice(text.indexOf("\n") + 1) : text;
}

async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that a server gives without encryption has only the older way.
    const fillClipboard = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fillClipboard);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fillClipboard);
    return isCopied;
  }
}

function addCopyButton(block, words) {
  const button = makeButton(words.copy, async () => {
    button.textContent = await copyText(codeOf(block)) ? words.copied : words.notCopied;
    setTimeout(() => { button.textContent = words.copy; }, 2500);
  }, {"aria-live": "polite"});
  const frame = make("div", {className: "code"});
  block.before(frame);
  frame.append(block, button);
}

/** The page holds the replayed outcome of each choice of fixes. That of all of them comes last. */
function setUpAnswer(answer, words) {
  const boxes = [...answer.querySelectorAll(".tick input")];
  const outcomes = [...answer.querySelectorAll(".together > p")];
  for (const box of boxes) {
    box.disabled = false;
    box.onchange = () => {
      const ticked = boxes.reduce((bits, each) => bits + (each.checked ? Number(each.value) : 0), 0);
      const shown = outcomes.find((outcome) => outcome.dataset.ticked === String(ticked)) ?? outcomes.at(-1);
      outcomes.forEach((outcome) => { outcome.hidden = outcome !== shown; });
    };
  }
  const button = answer.querySelector("[data-summary]");
  const label = button.textContent;
  button.onclick = async () => {
    if (await copyText(button.dataset.summary)) {
      button.textContent = words.copied;
    } else {
      button.textContent = words.notCopied;
      (answer.querySelector("pre") ?? answer.appendChild(make("pre"))).textContent = button.dataset.summary;
    }
    setTimeout(() => { button.textContent = label; }, 2500);
  };
}

/** A finger cannot hover, so a tap shows a mark's tooltip below its chart. */
function showTooltip(target) {
  const title = target.closest("svg:not(.flame) :is(g, rect, path, circle)");
  const text = (title?.querySelector(":scope > title") ?? title?.parentElement.querySelector(":scope > title"))?.textContent;
  const figure = target.closest("figure");
  if (text)
    (figure.querySelector(".tip") ?? figure.appendChild(make("output", {className: "tip"}))).value = text;
}

const sectionInView = () => [...document.querySelectorAll("section[id]")].findLast(
  (section) => section.getBoundingClientRect().top < innerHeight / 4) ?? document.querySelector("section[id]");

function markSectionInView() {
  const navigation = document.querySelector("nav");
  const link = navigation.querySelector(`[href="#${sectionInView()?.id}"]`);
  if (!link || link.ariaCurrent)
    return;
  navigation.querySelector("[aria-current]")?.removeAttribute("aria-current");
  link.setAttribute("aria-current", "true");
  navigation.scrollTo(link.offsetLeft - (navigation.clientWidth - link.offsetWidth) / 2,
                      link.offsetTop - navigation.clientHeight / 2);
}

/** The page in one language. The other waits outside the document, and is set up when it is first shown. */
class ReportPage {
  static timelineData = document.querySelector("body > script[data-name=timeline]") &&
                        new TimelineData(dataIn(document, "timeline"));
  static timelineState = {};

  constructor(element, language) {
    Object.assign(this, {element, language, words: dataIn(element, "words")});
  }

  setUp() {
    const {element, words} = this;
    setUpTables(element, words);
    element.querySelectorAll(".answer").forEach((answer) => setUpAnswer(answer, words));
    element.querySelectorAll("pre").forEach((block) => addCopyButton(block, words));
    element.querySelectorAll("svg.flame").forEach((drawing) => new FlameGraph(drawing, words));
    element.addEventListener("click", (event) => this.follow(event));
    this.isSetUp = true;
  }

  show() {
    document.documentElement.lang = this.element.lang;
    document.title = `${this.element.querySelector("h1").textContent} – NPU Lens`;
    if (!this.isSetUp)
      this.setUp();
    const root = this.element.querySelector("div.timeline");
    if (root) {
      ReportPage.timelineData.language = this.language;
      this.timeline = new Timeline(root, ReportPage.timelineData, this.words, ReportPage.timelineState);
    }
    markSectionInView();
  }

  follow(event) {
    showTooltip(event.target);
    if (event.target.matches("button.language"))
      this.switchLanguage();
    const link = event.target.closest("a[href^='#']");
    const target = link && document.getElementById(link.getAttribute("href").slice(1));
    for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details"))
      fold.open = true;
    if (!link?.dataset.finding)
      return;
    // The browser would take the focus from the lanes after this.
    event.preventDefault();
    location.hash = link.hash;
    this.timeline.showFinding(link.dataset.finding);
    target.scrollIntoView();
    this.timeline.viewport.focus({preventScroll: true});
  }

  switchLanguage() {
    const section = scrollY > 0 ? sectionInView() : null;
    const before = section?.getBoundingClientRect();
    this.timeline?.close();
    this.element.replaceWith(this.other.element);
    this.other.show();
    const after = section && document.getElementById(section.id).getBoundingClientRect();
    scrollTo(0, after ? scrollY + after.top - before.top * (before.top < 0 ? after.height / before.height : 1) : 0);
    this.other.element.querySelector("button.language").focus({preventScroll: true});
  }
}

document.documentElement.classList.add("scripted");
const firstPage = new ReportPage(document.getElementById("page"), 0);
const otherLanguage = document.querySelector("template")?.content.firstElementChild;
if (otherLanguage)
  firstPage.other = Object.assign(new ReportPage(document.adoptNode(otherLanguage), 1), {other: firstPage});
firstPage.show();
addEventListener("scroll", markSectionInView, {passive: true});

// Paper cannot be unfolded. Stacks stay as the reader left them, since they would fill pages.
let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = [...document.querySelectorAll("details:not([open])")].filter((part) => !part.closest("td, .stack"));
  openedForPrint.forEach((part) => { part.open = true; });
});
addEventListener("afterprint", () => openedForPrint.forEach((part) => { part.open = false; }));
