
/** The controls, the view and the selection. `state` outlives it, so another language shows the same place. */
class Timeline {
  constructor(root, data, words, state) {
    Object.assign(this, {root, data, words, state, bands: [], launches: [], gutter: 0});
    this.build();
    if (state.scene === undefined)
      this.showScene(0);
    else
      this.refresh();
    listenToTimeline(this);
    this.ending = new AbortController();
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.layOut()));
    this.observer.observe(root);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.update(), {signal: this.ending.signal});
  }

  close() {
    this.observer.disconnect();
    this.ending.abort();
  }

  get scene() {
    return this.data.scene(this.state.scene);
  }

  build() {
    const {data, words, state} = this;
    const checkBox = (label, onchange) => {
      const box = make("input", {type: "checkbox", onchange: () => onchange(box.checked)});
      return [box, make("label", {}, box, label)];
    };
    const symbol = (sign, name, label, act) => makeButton(sign, act, {name, title: label, "aria-label": label});
    const titles = data.raw.scenes.map((scene) => data.text(scene.title));
    this.steps = make("select", {"aria-label": words.step, onchange: () => this.showScene(this.steps.selectedIndex)},
                      ...titles.map((title) => new Option(title)));
    this.search = makeSearchBox(words.find, () => this.find(this.search.value));
    const [hosts, hostLabel] = checkBox(words.hostLanes, (on) => this.showHosts(this.scene.ranks, on));
    const [path, pathLabel] = checkBox(words.onlyPath, (on) => {
      state.showsPath = on;
      this.find("");
    });
    Object.assign(this, {hosts, hostLabel, path});
    this.canvas = make("canvas");
    this.sheet = make("div", {}, this.canvas);
    this.viewport = make("div", {className: "lanes", tabIndex: 0, role: "application",
                                 "aria-label": `${words.timeline}. ${words.keyHelp}`}, this.sheet);
    this.tip = make("div", {className: "hover", hidden: true});
    this.extent = make("span", {className: "muted extent"});
    this.status = make("span", {role: "status"});
    this.legend = make("div", {className: "legend"});
    this.details = make("div", {className: "details", "aria-live": "polite"});
    this.root.replaceChildren(
      make("div", {className: "tools"}, titles.length > 1 ? this.steps : make("b", {}, titles[0]),
           make("span", {}, this.search, symbol("‹", "previous", words.previous, () => this.stepThrough(-1)),
                symbol("›", "next", words.next, () => this.stepThrough(1))),
           make("span", {}, symbol("−", "out", words.zoomOut, () => this.zoom(2)),
                symbol("+", "in", words.zoomIn, () => this.zoom(1 / 2)),
                makeButton(words.showAll, () => this.showAll(), {name: "all"})),
           hostLabel, pathLabel),
      make("div", {className: "status"}, this.status, this.extent), this.viewport, this.tip, this.legend, this.details,
      make("p", {className: "muted help"}, words.mouseHelp, make("span", {className: "keys"}, " ", words.keyHelp)));
  }

  nameOf(event) {
    const name = this.data.text(event.fact.name);
    return event.count > 1 ? fill(this.words.andMore, name, formatCount(event.count - 1)) : name;
  }

  showScene(index) {
    const {from, to} = this.data.scene(index);
    Object.assign(this.state, {scene: index, from, to, selected: null, range: null, sight: null, current: -1,
                               query: this.state.query ?? ""});
    this.refresh();
  }

  /** Makes every part show the state. */
  refresh() {
    const {data, scene, words} = this;
    this.steps.selectedIndex = this.state.scene;
    const kinds = new Map([...new Set([...scene.events, ...scene.path.events].map((event) => event.fact))]
      .reverse().map((fact) => [fact.colour, data.text(fact.kind)]));
    if (scene.waits.length > 0)
      kinds.set("#e8c3d7", words.waiting);
    const swatch = (name, properties) => make("span", {}, make("i", properties), name);
    this.legend.replaceChildren(
      ...[...kinds].sort(([a], [b]) => a.localeCompare(b)).map(([colour, name]) => swatch(name, {style: `background:${colour}`})),
      swatch(words.onPath, {className: "underline"}));
    this.highlight();
    this.layOut();
    this.select(this.state.selected, this.state.range);
  }

  /** Gives each rank, lane and row its place. A narrow view has the lanes' titles above them instead of beside. */
  layOut() {
    const {rowHeight, rulerHeight} = TimelinePainter;
    const {ranks, path} = this.scene;
    this.gutter = this.root.clientWidth < 640 ? 0 : 190;
    this.bands = [];
    let top = TimelinePainter.top;
    const add = (band, height) => {
      this.bands.push({...band, top, height});
      top += height;
    };
    path.top = rulerHeight + 2;
    for (const rank of ranks) {
      rank.top = top;
      add({rank}, 24);
      for (const lane of rank.lanes) {
        const isShown = !lane.host || rank.showsHost;
        if (isShown && this.gutter === 0)
          add({lane}, 16);
        lane.rows.forEach((row, depth) => {
          row.top = isShown ? top : null;
          if (isShown)
            add({row, lane: depth === 0 && this.gutter > 0 ? lane : null}, rowHeight);
        });
      }
      rank.height = top - rank.top;
    }
    this.sheet.style.height = `${top + 4}px`;
    const withHost = ranks.filter((rank) => rank.hasHost);
    this.hostLabel.hidden = withHost.length === 0;
    this.hosts.checked = withHost.every((rank) => rank.showsHost);
    this.hosts.indeterminate = !this.hosts.checked && withHost.some((rank) => rank.showsHost);
    this.update();
  }

  showHosts(ranks, on) {
    ranks.forEach((rank) => { rank.showsHost = on; });
    this.layOut();
  }

  update() {
    this.extent.textContent = fill(this.words.inView, formatDuration(this.state.to - this.state.from));
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.viewport.clientWidth > 0)
        new TimelinePainter(this).paint();
    });
  }

  timeAt(x) {
    const {from, to} = this.state;
    return from + (x - this.gutter) / (this.viewport.clientWidth - this.gutter) * (to - from);
  }

  /** The rank's header or the event at a point of the canvas. A short event is hit from a few pixels away. */
  hit(x, y, reach = 3) {
    const {top, rulerHeight} = TimelinePainter;
    const lower = y + this.viewport.scrollTop;
    const band = y >= top ? this.bands.find((each) => each.top <= lower && lower < each.top + each.height)
                          : y >= rulerHeight && {row: this.scene.path};
    const time = this.timeAt(x);
    const event = band?.row && x >= this.gutter && nearestEvent(band.row.events, time);
    return {rank: band?.rank, lane: x < this.gutter && band?.lane,
            event: event && distanceTo(event, time) <= this.timeAt(x + reach) - time ? event : null};
  }

  show(from, length) {
    const {scene} = this;
    const kept = clamp(length, 100, scene.to - scene.from);
    this.state.from = clamp(from - (kept - length) / 2, scene.from, scene.to - kept);
    this.state.to = this.state.from + kept;
    this.update();
  }

  showAll() {
    this.show(this.scene.from, this.scene.to - this.scene.from);
  }

  /** Around a time; by default the selection's if that is in view, and else the middle. */
  zoom(factor, around = null) {
    const {from, to, selected} = this.state;
    const isInView = selected && selected.end >= from && selected.start <= to;
    const fixed = around ?? (isInView ? (Math.max(from, selected.start) + Math.min(to, selected.end)) / 2 : (from + to) / 2);
    const kept = Math.max(factor, 100 / (to - from));
    this.show(fixed - (fixed - from) * kept, (to - from) * kept);
  }

  pan(share) {
    const {from, to} = this.state;
    this.show(from + (to - from) * share, to - from);
  }

  /** So that it takes that share of the view. */
  fit({start, end}, share = 0.8) {
    const length = Math.max(end - start, 500) / share;
    this.show((start + end - length) / 2, length);
  }

  select(event, range = null) {
    Object.assign(this.state, {selected: event, range});
    const launcher = event && launcherOf(event);
    this.launches = launcher ? [[launcher, event]] : event ? launchedBy(event).slice(0, 200).map((each) => [event, each]) : [];
    this.details.replaceChildren(...timelineDetails(this));
    this.update();
  }

  scrollTo(top, height) {
    const {viewport} = this;
    viewport.scrollTop = Math.min(top - TimelinePainter.top - 24, Math.max(viewport.scrollTop, top + height + 4 - viewport.clientHeight));
  }

  /** Selects an event or a finding's stretch and brings it into view. `enlarges` zooms in where it is too short to read. */
  goTo(item, enlarges = false) {
    const lane = item.row?.lane;
    if (lane?.host && !lane.rank.showsHost)
      this.showHosts([lane.rank], true);
    if (this.details.contains(document.activeElement))
      this.viewport.focus({preventScroll: true});
    this.select(item.row ? item : null, item.row ? null : item);
    const {from, to} = this.state;
    if (enlarges && (item.end - item.start) * 40 < to - from)
      this.fit(item, 0.1);
    else if (item.end < from || item.start > to || (enlarges && (item.start < from || item.end > to)))
      this.fit(item, Math.min(0.8, Math.max(item.end - item.start, 500) / (to - from)));
    if (lane)
      this.scrollTo(item.row.top, TimelinePainter.rowHeight);
    else if (item.rank)
      this.scrollTo(item.rank.top, item.rank.height);
  }

  /** To the next event of the row, or to the nearest one in the next row. */
  move(across, down) {
    const {selected, from, to} = this.state;
    const rows = [this.scene.path, ...this.bands.map((band) => band.row)].filter((row) => row?.events.length > 0);
    const time = selected ? (Math.max(from, selected.start) + Math.min(to, selected.end)) / 2 : (from + to) / 2;
    const row = selected ? rows[rows.indexOf(selected.row) + down] : rows.find((each) => each.lane?.host === 0);
    const next = selected && across ? selected.row.events[selected.place + across] : row && nearestEvent(row.events, time);
    if (next)
      this.goTo(next);
  }

  find(query) {
    Object.assign(this.state, {query, sight: null, current: -1, showsPath: this.state.showsPath && !query});
    this.highlight();
  }

  /** Of a finding, a search or the critical path. */
  highlight() {
    const {scene, state} = this;
    const searches = wordsOf(state.query).length > 0;
    const events = state.sight ? state.sight.events
      : searches ? this.data.search(scene, state.query)
      : state.showsPath ? scene.events.filter((event) => event.isOnPath) : [];
    for (const rank of scene.ranks)
      rank.lanes.forEach((lane) => lane.rows.forEach((row) => { row.lit = []; }));
    events.forEach((event) => event.row.lit.push(event));
    this.matches = [...events, ...state.sight?.stretches ?? []].sort((a, b) => a.start - b.start);
    this.isHighlighting = searches || events.length > 0;
    if (this.search.value !== state.query)
      this.search.value = state.query;
    this.path.checked = Boolean(state.showsPath);
    this.showStatus();
    this.update();
  }

  showStatus() {
    const {data, words, matches, scene, state: {sight, query, current, showsPath}} = this;
    const counts = sight ? matches.length > 0 : wordsOf(query).length > 0 || showsPath;
    const sum = (pattern, isOfKind) => {
      const own = matches.filter(isOfKind);
      return own.length > 0 && fill(pattern, formatCount(own.length), formatDuration(timeTakenBy(own)));
    };
    // Only the longest member of a joined event is known, so sums would be wrong.
    const sums = !counts ? []
      : scene.events.some((event) => event.count > 1) ? [fill(words.foundJoined, formatCount(matches.length))]
      : matches.length === 0 ? [words.foundNothing]
      : [sum(words.foundOnDevice, (each) => each.row?.lane.host === 0), sum(words.foundOnHost, (each) => each.row?.lane.host),
         sum(words.foundStretches, (each) => !each.row)];
    const sentences = [
      sight && fill(words.highlighted, data.text(sight.title)),
      sight && !counts && words.onlyRanks,
      ...sums,
      sight?.allStretches > sight?.stretches.length && fill(words.longestStretches, formatCount(sight.allStretches)),
      counts && current >= 0 && `(${formatCount(current + 1)}/${formatCount(matches.length)})`,
      !sight && data.text(scene.choice),
    ];
    this.status.replaceChildren(sentences.filter((each) => each).join(" "), ...(sight ? [
      " ", make("a", {href: `#${sight.anchor}`}, words.back), " · ",
      makeButton(words.clear, () => this.clear(), {className: "link"})] : []));
  }

  stepThrough(direction) {
    const {matches, state} = this;
    if (matches.length === 0)
      return;
    const firstInView = Math.max(0, matches.findIndex((each) => each.start >= state.from));
    const from = state.current >= 0 ? state.current : firstInView - (direction > 0 ? 1 : 0);
    state.current = (from + direction + matches.length) % matches.length;
    this.goTo(matches[state.current], true);
    this.showStatus();
  }

  clear() {
    this.state.showsPath = false;
    this.find("");
    this.select(null);
    this.viewport.focus({preventScroll: true});
  }

  /** Shows all that a finding rests on, and selects the longest. */
  showFinding(anchor) {
    const isIt = (sight) => sight.anchor === anchor;
    this.showScene(this.data.raw.scenes.findIndex((scene) => scene.sights.some(isIt)));
    const sight = this.scene.sights.find(isIt);
    Object.assign(this.state, {sight, query: "", showsPath: false});
    this.highlight();
    const {matches} = this;
    this.scrollTo(sight.ranks[0].top, sight.ranks[0].height);
    if (matches.length === 0)
      return;
    const longest = matches.reduce((a, b) => (b.busy > a.busy ? b : a));
    this.state.current = matches.indexOf(longest);
    this.goTo(longest);
    this.fit({start: matches[0].start, end: matches.reduce((end, each) => Math.max(end, each.end), -Infinity)}, 0.5);
    this.showStatus();
  }
}
