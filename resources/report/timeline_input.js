
function listenToTimeline(timeline) {
  listenToKeys(timeline);
  listenToPointers(timeline);
  timeline.viewport.addEventListener("scroll", () => timeline.update());
}

function listenToKeys(timeline) {
  const {state, search, viewport} = timeline;
  const fit = () => (state.selected ?? state.range) && timeline.fit(state.selected ?? state.range);
  const foldHost = () => {
    const rank = state.selected?.row.lane?.rank;
    timeline.showHosts(rank ? [rank] : timeline.scene.ranks, !(rank ? rank.showsHost : timeline.hosts.checked));
  };
  const [zoomIn, zoomOut] = [() => timeline.zoom(2 / 3), () => timeline.zoom(3 / 2)];
  const actions = {
    "w": zoomIn, "+": zoomIn, "=": zoomIn, "s": zoomOut, "-": zoomOut,
    "a": () => timeline.pan(-0.15), "d": () => timeline.pan(0.15),
    "arrowleft": () => timeline.move(-1, 0), "arrowright": () => timeline.move(1, 0),
    "arrowup": () => timeline.move(0, -1), "arrowdown": () => timeline.move(0, 1),
    "f": fit, "enter": fit, "home": () => timeline.showAll(), "0": () => timeline.showAll(),
    "n": (event) => timeline.stepThrough(event.shiftKey ? -1 : 1),
    "/": () => search.focus(), "h": foldHost, "escape": () => timeline.clear(),
  };
  viewport.addEventListener("keydown", (event) => {
    const act = actions[event.key.toLowerCase()];
    if (act && !event.ctrlKey && !event.altKey && !event.metaKey) {
      event.preventDefault();
      act(event);
    }
  });
  search.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key))
      return;
    event.preventDefault();
    if (event.key === "Enter")
      timeline.stepThrough(event.shiftKey ? -1 : 1);
    else
      viewport.focus();
  });
}

/** The wheel alone scrolls, as it does everywhere else in the page. */
function listenToPointers(timeline) {
  const {canvas, viewport, state, tip} = timeline;
  const pointers = new Map();
  let gesture = null;
  const placeOf = (event) => {
    const frame = canvas.getBoundingClientRect();
    return {x: event.clientX - frame.left, y: event.clientY - frame.top};
  };
  const panBy = (pixels) => timeline.pan(pixels / (viewport.clientWidth - timeline.gutter));
  const timeWithin = (x) => timeline.timeAt(clamp(x, timeline.gutter, viewport.clientWidth));

  const hover = (event, {x, y}) => {
    const found = timeline.hit(x, y);
    tip.hidden = !found.event && !found.lane;
    canvas.style.cursor = found.event || found.rank?.hasHost ? "pointer" : y < TimelinePainter.rulerHeight ? "col-resize" : "";
    if (tip.hidden)
      return;
    tip.textContent = found.lane ? timeline.data.text(found.lane.title)
                                 : `${formatDuration(found.event.end - found.event.start)}  ${timeline.nameOf(found.event)}`;
    tip.style.left = `${Math.max(0, Math.min(event.clientX + 12, document.documentElement.clientWidth - tip.offsetWidth - 4))}px`;
    tip.style.top = `${event.clientY + 18}px`;
  };

  const drag = (event, before, now) => {
    if (pointers.size === 2) {
      const other = [...pointers].find(([id]) => id !== event.pointerId)[1];
      const spread = (place) => Math.max(20, Math.abs(place.x - other.x));
      timeline.zoom(spread(before) / spread(now), timeline.timeAt(other.x));
    } else if (gesture.measures) {
      const ends = [timeWithin(gesture.x), timeWithin(now.x)];
      timeline.select(null, {start: Math.min(...ends), end: Math.max(...ends)});
    } else {
      panBy(before.x - now.x);
      if (event.pointerType === "mouse")
        viewport.scrollTop += before.y - now.y;
    }
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0)
      return;
    const place = placeOf(event);
    pointers.set(event.pointerId, place);
    gesture = {...place, hasMoved: pointers.size > 1, measures: event.shiftKey || place.y < TimelinePainter.rulerHeight};
    canvas.setPointerCapture(event.pointerId);
    tip.hidden = true;
  });
  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), placeOf(event)];
    if (!before) {
      hover(event, now);
      return;
    }
    gesture.hasMoved ||= Math.hypot(now.x - gesture.x, now.y - gesture.y) > (event.pointerType === "mouse" ? 3 : 8);
    if (gesture.hasMoved) {
      pointers.set(event.pointerId, now);
      drag(event, before, now);
    }
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || gesture.hasMoved)
      return;
    const found = timeline.hit(gesture.x, gesture.y, event.pointerType === "mouse" ? 3 : 12);
    if (found.rank)
      timeline.showHosts([found.rank], !found.rank.showsHost);
    else if (found.event || !state.range || distanceTo(state.range, timeline.timeAt(gesture.x)) > 0)
      timeline.select(found.event);
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => { tip.hidden = true; });
  canvas.addEventListener("dblclick", () => {
    if (!timeline.hit(gesture.x, gesture.y).rank && (state.selected ?? state.range))
      timeline.fit(state.selected ?? state.range);
  });
  canvas.addEventListener("wheel", (event) => {
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
    tip.hidden = true;
    if (event.ctrlKey || event.metaKey)
      timeline.zoom(Math.exp(clamp(event.deltaY * pixels, -40, 40) / 100), timeWithin(placeOf(event).x));
    else if (isSideways || event.shiftKey)
      panBy((isSideways ? event.deltaX : event.deltaY) * pixels);
    else
      return;
    event.preventDefault();
  }, {passive: false});
}
