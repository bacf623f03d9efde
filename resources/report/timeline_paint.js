
/** Draws what a Timeline has in view. It costs no more for many events than for one in each pixel. */
class TimelinePainter {
  static rulerHeight = 24;
  static rowHeight = 20;
  /** The ruler and the critical path stay above the lanes that scroll. */
  static top = 48;

  constructor(timeline) {
    const {canvas, viewport} = timeline;
    const style = getComputedStyle(canvas);
    const scale = devicePixelRatio;
    Object.assign(this, {timeline, state: timeline.state, width: viewport.clientWidth, height: viewport.clientHeight,
                         gutter: timeline.gutter, scroll: viewport.scrollTop, pen: canvas.getContext("2d")});
    for (const name of ["text", "muted", "page", "panel", "line", "accent", "path"])
      this[name] = style.getPropertyValue(`--${name}`);
    this.family = style.fontFamily;
    canvas.width = Math.round(this.width * scale);
    canvas.height = Math.round(this.height * scale);
    canvas.style.height = `${this.height}px`;
    this.pen.scale(scale, scale);
    this.pen.textBaseline = "middle";
    this.perPixel = (this.state.to - this.state.from) / (this.width - this.gutter);
  }

  x(time) {
    return this.gutter + (time - this.state.from) / this.perPixel;
  }

  box(colour, left, top, width, height, alpha = 1) {
    this.pen.globalAlpha = alpha;
    this.pen.fillStyle = colour;
    this.pen.fillRect(left, top, width, height);
    this.pen.globalAlpha = 1;
  }

  /** The part in view, and never too narrow to see. Null if there is none. */
  span({start, end}, narrowest = 2) {
    const left = Math.max(this.x(start), this.gutter);
    return end < this.state.from || start > this.state.to
      ? null : [left, Math.max(Math.min(this.x(end), this.width) - left, narrowest)];
  }

  stretch(colour, time, top, height, alpha = 1, narrowest = 2) {
    const span = this.span(time, narrowest);
    if (span)
      this.box(colour, span[0], top, span[1], height, alpha);
  }

  label(text, colour, left, middle, room, weight = "") {
    const {pen} = this;
    pen.font = `${weight} 12px ${this.family}`;
    pen.fillStyle = colour;
    let shown = text;
    for (let width; shown.length > 1 && (width = pen.measureText(shown).width) > room;)
      shown = `${shown.slice(0, clamp(Math.floor(shown.length * room / width) - 1, 0, shown.length - 2))}…`;
    if (shown !== "…")
      pen.fillText(shown, left, middle);
    return pen.measureText(shown).width;
  }

  paint() {
    const {timeline, state} = this;
    const ticks = this.ticks();
    this.box(this.page, 0, 0, this.width, this.height);
    this.stretch(this.muted, {start: timeline.scene.from, end: 0}, 0, this.height, 0.12, 0);
    ticks.forEach(([time]) => this.box(this.line, Math.round(this.x(time)), 0, 1, this.height, 0.6));
    for (const band of timeline.bands) {
      const top = band.top - this.scroll;
      if (top + band.height > TimelinePainter.top && top < this.height)
        this.paintBand(band, top);
    }
    for (const each of state.sight?.stretches ?? [])
      this.stretch(this.accent, each, each.rank.top - this.scroll, each.rank.height, 0.22);
    this.paintLaunches();
    this.paintSelection(false);
    this.paintTop(ticks);
    this.paintSelection(true);
    this.paintRange();
  }

  paintBand({rank, lane, row, height}, top) {
    const {timeline} = this;
    const text = (index) => timeline.data.text(index);
    if (row)
      this.paintRow(row, top);
    if (rank) {
      const isBlamed = this.state.sight?.ranks.includes(rank);
      this.box(this.panel, 0, top, this.width, height);
      this.box(this.accent, 0, top, this.width, height, isBlamed ? 0.2 : 0);
      this.box(this.line, 0, top, this.width, 1);
      const title = `${rank.hasHost ? rank.showsHost ? "▾ " : "▸ " : ""}${text(rank.title)}${isBlamed ? "  ●" : ""}`;
      const end = Math.max(this.gutter, 18 + this.label(title, this.text, 6, top + 11, this.width, "600"));
      this.label(text(rank.remark), this.muted, end + 4, top + 11, this.width - end - 8);
      this.paintEvents(rank.path, top + height - 4, 3, {colour: this.path, narrowest: 1});
    } else if (lane) {
      this.box(this.line, 0, top, this.width, 1, 0.5);
      this.label(text(lane.title), lane.host ? this.muted : this.text, 6, top + height / 2 + 1,
                 (this.gutter || this.width) - 10);
    }
  }

  paintRow(row, top) {
    const height = TimelinePainter.rowHeight - 3;
    const isDim = this.timeline.isHighlighting && row.lane !== null;
    this.paintEvents(row.events, top + 1, height, {alpha: isDim ? 0.22 : 1});
    this.paintEvents(row.lit, top + 1, height, {narrowest: 2});
    // While an operator waits for another rank, the path runs through that rank.
    row.onPath ??= row.events.filter((event) => event.isOnPath)
      .map((event) => (event.lastRank < 0 ? event : {...event, start: event.start + event.wait}));
    this.paintEvents(row.onPath, top + height, 2, {colour: this.path, alpha: isDim ? 0.4 : 1});
  }

  /** Events narrower than a pixel share it: it has the colour of the longest, and is paler the idler it is. */
  paintEvents(events, top, height, {alpha = 1, narrowest = 0, colour = null}) {
    let [column, covered, longest] = [-1, 0, null];
    const finishColumn = () => {
      if (longest)
        this.box(colour ?? longest.fact.colour, column, top, Math.max(1, narrowest), height,
                 narrowest ? alpha : alpha * Math.min(1, 0.4 + 0.6 * covered / this.perPixel));
      [covered, longest] = [0, null];
    };
    for (let at = firstReaching(events, this.state.from); at < events.length && events[at].start <= this.state.to; ++at) {
      const event = events[at];
      if (event.end - event.start >= this.perPixel * Math.max(1, narrowest)) {
        const [left, width] = this.span(event, 0);
        if (colour)
          this.box(colour, left, top, width, height, alpha);
        else
          this.paintEvent(event, left, top, width > 4 ? width - 0.7 : width, height, alpha);
        continue;
      }
      const own = Math.floor(Math.max(this.x(event.start), this.gutter));
      if (own !== column)
        finishColumn();
      column = own;
      covered += event.busy;
      longest = longest && longest.busy >= event.busy ? longest : event;
    }
    finishColumn();
  }

  paintEvent(event, left, top, width, height, alpha) {
    // Joined events are as tall as they were busy.
    const filled = event.count > 1 ? Math.max(2, height * event.busy / (event.end - event.start)) : height;
    if (filled < height)
      this.box(event.fact.colour, left, top, width, height - filled, alpha * 0.25);
    this.box(event.fact.colour, left, top + height - filled, width, filled, alpha);
    const waiting = event.wait > 0 && this.span({start: event.start, end: event.start + event.wait}, 0);
    if (waiting)
      this.box("#fff", left, top, Math.min(waiting[1], width), height, alpha * 0.55);
    if (width > 24)
      this.label(this.timeline.nameOf(event), alpha < 1 ? this.muted : filled < height * 0.6 ? this.text : event.fact.ink,
                 left + 3, top + height / 2 + 1, width - 5);
  }

  /** Null while its lane is folded. */
  topOf(event) {
    const {row} = event;
    return row.top === null ? null : row.lane ? row.top - this.scroll : row.top;
  }

  paintLaunches() {
    const {pen} = this;
    pen.save();
    pen.beginPath();
    pen.rect(this.gutter, 0, this.width, this.height);
    pen.clip();
    pen.beginPath();
    const within = (x) => clamp(x, -1e5, 1e5);
    for (const [operator, kernel] of this.timeline.launches) {
      if (this.topOf(operator) !== null) {
        pen.moveTo(within(this.x(kernel.call)), this.topOf(operator) + 1);
        pen.lineTo(within(this.x(kernel.start)), this.topOf(kernel) + TimelinePainter.rowHeight - 2);
      }
    }
    pen.strokeStyle = this.text;
    pen.stroke();
    pen.restore();
  }

  paintSelection(ofPath) {
    const {selected} = this.state;
    const span = selected && (selected.row.lane === null) === ofPath && this.span(selected);
    if (!span || this.topOf(selected) === null)
      return;
    this.pen.strokeStyle = this.text;
    this.pen.lineWidth = 2;
    this.pen.strokeRect(span[0] - 1, this.topOf(selected), span[1] + 2, TimelinePainter.rowHeight - 1);
  }

  /** Round times, with as many digits as tell them apart. */
  ticks() {
    const {from, to} = this.state;
    const reach = Math.max(Math.abs(from), Math.abs(to));
    const rough = Math.max(1, this.perPixel * (this.perPixel * 2e4 < reach ? 120 : 70));
    const power = 10 ** Math.floor(Math.log10(rough));
    const pitch = power * [1, 2, 5, 10].find((factor) => power * factor >= rough);
    // A unit is too large if it would need more than three decimals.
    const [unit, name] = [[1e9, "s"], [1e6, "ms"]].find(([size]) => reach >= size && size <= pitch * 1000) ?? [1e3, "us"];
    const digits = Math.max(0, Math.ceil(Math.log10(unit / pitch) - 1e-9));
    const decimals = {minimumFractionDigits: digits, maximumFractionDigits: digits};
    const ticks = [];
    for (let time = Math.ceil(from / pitch) * pitch; time <= to; time += pitch)
      ticks.push([time, time === 0 ? "0" : `${(time / unit).toLocaleString("en", decimals)} ${name}`]);
    return ticks;
  }

  paintTop(ticks) {
    const {scene, words} = this.timeline;
    const {top, rulerHeight} = TimelinePainter;
    this.box(this.page, 0, 0, this.width, top);
    for (const [time, text] of ticks) {
      this.box(this.muted, Math.round(this.x(time)), 10, 1, rulerHeight - 10);
      if (this.x(time) + text.length * 7 < this.width)
        this.label(text, this.muted, this.x(time) + 4, 15, 200);
    }
    // Where the view lies in the whole.
    const room = (this.width - this.gutter) / (scene.to - scene.from);
    this.box(this.line, this.gutter, 0, this.width, 4);
    this.box(this.accent, this.gutter + (this.state.from - scene.from) * room, 0,
             Math.max(3, (this.state.to - this.state.from) * room), 4);
    if (this.gutter > 0)
      this.label(words.path, this.path, 6, rulerHeight + 12, this.gutter - 10, "600");
    this.paintRow(scene.path, scene.path.top);
    this.box(this.line, 0, top - 1, this.width, 1);
  }

  paintRange() {
    const {range} = this.state;
    const span = range && this.span(range, 1);
    if (!span)
      return;
    const [left, width] = span;
    const text = formatDuration(range.end - range.start);
    const room = text.length * 7 + 10;
    const at = clamp(left + (width - room) / 2, this.gutter, this.width - room);
    this.box(this.accent, left, 4, width, this.height, 0.12);
    [left, left + width - 1].forEach((edge) => this.box(this.accent, edge, 4, 1, this.height));
    this.box(this.accent, at, 6, room, 17);
    this.label(text, this.page, at + 5, 15, room);
  }
}
