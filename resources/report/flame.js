
/** Lays the boxes of a flame graph out anew, for the width that it has and the box that fills it. */
class FlameGraph {
  static rowHeight = 18;

  constructor(drawing, words) {
    this.drawing = drawing;
    this.words = words;
    // They come by falling width, so a parent comes before its children.
    const levels = [];
    this.boxes = [...drawing.querySelectorAll("[data-box]")].map((group) => {
      const [depth, offset, total] = group.dataset.box.split(" ").map(Number);
      const [body, strip] = group.querySelectorAll("rect");
      const stripShare = strip ? strip.width.baseVal.value / body.width.baseVal.value || 1 : 0;
      const parent = levels[depth - 1]?.find((each) => each.offset <= offset && offset < each.offset + each.total);
      group.box = {group, depth, offset, total, body, strip, stripShare, parent, children: [],
                   text: group.querySelector("text"), description: group.querySelector("title").textContent};
      parent?.children.push(group.box);
      (levels[depth] ??= []).push(group.box);
      return group.box;
    });
    this.root = this.filling = this.current = this.boxes[0];

    this.status = make("output", {className: "tip"}, words.flameHelp);
    this.search = makeSearchBox(words.findFrames, () => this.find());
    const frame = make("div", {className: "flame-frame", tabIndex: 0, role: "application",
                               "aria-label": `${drawing.getAttribute("aria-label")}. ${words.flameHelp}`});
    drawing.before(make("div", {className: "tools"}, this.search, makeButton(words.showAll, () => this.zoom(this.root))),
                   this.status, frame);
    frame.append(drawing);
    frame.addEventListener("keydown", (event) => this.press(event));
    frame.addEventListener("click", (event) => {
      const box = event.target.closest("[data-box]")?.box;
      if (box)
        this.zoom(box);
    });
    new ResizeObserver(() => {
      if (frame.clientWidth > 0 && frame.clientWidth !== this.width) {
        this.width = frame.clientWidth;
        requestAnimationFrame(() => this.layOut());
      }
    }).observe(frame);
  }

  layOut() {
    const {offset, total} = this.filling;
    const width = this.width ?? this.drawing.viewBox.baseVal.width;
    let depth = 0;
    for (const box of this.boxes) {
      const left = Math.max(0, (box.offset - offset) / total) * width;
      const room = Math.min(1, (box.offset + box.total - offset) / total) * width - left;
      box.isShown = room > 0.3;
      box.group.style.display = box.isShown ? "" : "none";
      if (!box.isShown)
        continue;
      depth = Math.max(depth, box.depth);
      const length = Math.max(room - 1, room / 2);
      box.group.classList.toggle("above", box.depth < this.filling.depth);
      for (const [shape, share] of [[box.body, 1], [box.strip, box.stripShare]]) {
        shape?.setAttribute("x", left);
        shape?.setAttribute("width", length * share);
      }
      const label = box.group.dataset.label;
      const letters = Math.floor((length - 4) / (/[\u2e80-\uffff]/.test(label) ? 11.5 : 6.8));
      box.text.setAttribute("x", left + 3);
      box.text.textContent = letters < 3 ? "" : label.length > letters ? `${label.slice(0, letters - 1)}…` : label;
    }
    this.drawing.setAttribute("viewBox", `0 0 ${width} ${(depth + 1) * FlameGraph.rowHeight}`);
  }

  point(box) {
    this.current.group.classList.remove("current-box");
    this.current = box;
    box.group.classList.add("current-box");
    this.status.value = box.description.replaceAll("\n", " · ");
  }

  zoom(box) {
    this.filling = box.total > 0 ? box : this.filling;
    this.layOut();
    this.point(box);
  }

  find() {
    const wanted = wordsOf(this.search.value);
    let [count, time] = [0, 0];
    for (const box of this.boxes) {
      const text = `${box.group.dataset.label} ${box.description.split("\n")[0]}`.toLowerCase();
      const matches = wanted.length > 0 && wanted.every((word) => text.includes(word));
      box.isCounted = matches || Boolean(box.parent?.isCounted);
      count += matches;
      time += matches && !box.parent?.isCounted ? box.total : 0;
      box.group.classList.toggle("dim", wanted.length > 0 && !matches);
    }
    this.status.value = wanted.length === 0
      ? this.words.flameHelp
      : fill(this.words.flameFound, formatCount(count), `${(time / this.root.total * 100).toFixed(1)}%`);
  }

  press(event) {
    const {current} = this;
    const row = this.boxes.filter((box) => box.isShown && box.depth === current.depth).sort((a, b) => a.offset - b.offset);
    const moves = {ArrowUp: current.parent, ArrowDown: current.children.find((box) => box.isShown),
                   ArrowLeft: row[row.indexOf(current) - 1], ArrowRight: row[row.indexOf(current) + 1]};
    const zooms = {Enter: current, " ": current, Backspace: this.filling.parent ?? this.root, Escape: this.root,
                   Home: this.root};
    if (event.ctrlKey || event.altKey || event.metaKey || !(event.key in moves || event.key in zooms))
      return;
    event.preventDefault();
    if (event.key in zooms)
      this.zoom(zooms[event.key]);
    else
      this.point(moves[event.key] ?? current);
    this.current.group.scrollIntoView({block: "nearest"});
  }
}
