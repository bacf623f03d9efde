
/** To the microsecond, so that neighbours differ. */
function formatMoment(time) {
  const size = Math.abs(time);
  return size < 1e6 ? formatDuration(time)
                    : `${(time / 1e6).toLocaleString("en", {minimumFractionDigits: 3, maximumFractionDigits: 3})} ms`;
}

/** What there is to say of the selected event or range, as elements. */
function timelineDetails(timeline) {
  const {data, words, state, scene} = timeline;
  const [times, traits] = [make("dl"), make("dl")];
  const add = (label, value, list = times) => value && list.append(make("dt", {}, label), make("dd", {}, value));
  const leadTo = (label, event) => makeButton(label, () => timeline.goTo(event, true), {className: "link"});
  const event = state.selected;
  if (!event && !state.range)
    return [make("p", {className: "muted"}, words.nothingSelected)];
  if (!event) {
    add(words.start, formatMoment(state.range.start));
    add(words.duration, formatDuration(state.range.end - state.range.start));
    return [make("h4", {}, words.range), times];
  }

  const {fact, row: {lane}} = event;
  add(words.duration, formatDuration(event.end - event.start));
  add(words.busy, event.busy !== event.end - event.start && formatDuration(event.busy));
  add(words.waiting, event.wait > 0 && (event.lastRank < 0
    ? formatDuration(event.wait) : fill(words.waitedFor, formatDuration(event.wait), event.lastRank)));
  add(words.start, formatMoment(event.start));
  add(words.lane, lane ? `${data.text(lane.rank.title)} · ${data.text(lane.title)}` : words.path);
  if (event.call !== null) {
    const text = fill(words.before, formatDuration(event.start - event.call));
    const launcher = launcherOf(event);
    add(words.launch, launcher ? leadTo(`${text} · ${timeline.nameOf(launcher)}`, launcher) : text);
  }
  const launched = launchedBy(event);
  const launchedTime = formatDuration(launched.reduce((sum, each) => sum + each.busy, 0));
  add(words.launched, launched.length > 0 && leadTo(`${formatCount(launched.length)} · ${launchedTime}`, launched[0]));
  for (let at = 0; at < fact.details.length; at += 2)
    add(data.text(fact.details[at]), data.text(fact.details[at + 1]), traits);
  const findings = scene.sights.filter((sight) => sight.events.includes(event))
    .map((sight) => make("div", {}, make("a", {href: `#${sight.anchor}`}, data.text(sight.title))));
  add(words.finding, findings.length > 0 && make("div", {}, ...findings));

  const [line, code, ...frames] = (fact.stack ?? []).map((index) => data.text(index));
  const place = make("div", {},
    line && make("p", {}, make("b", {}, make("code", {}, line))),
    code && make("pre", {className: "source"}, code),
    data.text(fact.note) && make("p", {className: "muted"}, data.text(fact.note)),
    frames.length > 0 && make("div", {className: "stack"}, ...frames.map((frame) => make("div", {}, frame))));
  return [
    make("h4", {}, timeline.nameOf(event), " ", make("span", {className: "mark"}, data.text(fact.kind)), " ",
         event.isOnPath && make("span", {className: "mark on-path"}, words.onPath)),
    ...(event.count > 1 ? [make("p", {className: "muted"}, words.joined)] : []),
    make("div", {className: "sides"}, ...[times, traits, place].filter((part) => part.hasChildNodes())),
  ];
}
