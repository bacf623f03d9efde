
// The timeline's data, as core/render/timeline_data.cpp writes it. Times are nanoseconds from the step's start, and
// words are indices into `texts`, which has a spelling for each language or one for all.
//   facts    name, kind, colour, stack from 1, thread (for the path: rank), note on the stack, then labels and values
//   stacks   the user's own line, its code, then the frames
//   a row    for each event: the gap before it, its duration, twice its fact plus 1 on the path, 1 + time since its call
//   joined   an event's number, how many it stands for, their time without the gaps
//   waits    an event's number, how long it waited, the id of the rank that came last or -1
// Events are numbered in the order of writing: the path, then rank by rank, lane by lane and row by row.
class TimelineData {
  constructor(raw) {
    this.raw = raw;
    this.language = 0;
    this.scenes = [];
    this.facts = raw.facts.map(([name, kind, rgb, stack, thread, note, ...details]) => ({
      name, kind, thread, note, details, stack: raw.stacks[stack - 1],
      colour: `#${rgb.toString(16).padStart(6, "0")}`,
      ink: 0.3 * (rgb >> 16) + 0.59 * (rgb >> 8 & 255) + 0.11 * (rgb & 255) > 128 ? "#10151a" : "#fff",
    }));
  }

  text(index) {
    return this.raw.texts[index][this.language] ?? this.raw.texts[index][0];
  }

  /** Each is unpacked when it is first shown. */
  scene(index) {
    this.scenes[index] ??= this.unpack(this.raw.scenes[index]);
    return this.scenes[index];
  }

  unpack(raw) {
    const events = [];
    const rowOf = (numbers, lane) => {
      const row = {lane, events: [], lit: []};
      for (let at = 0, reached = 0; at < numbers.length; at += 4) {
        const start = reached + numbers[at];
        reached = start + numbers[at + 1];
        const event = {start, end: reached, busy: numbers[at + 1], count: 1, fact: this.facts[numbers[at + 2] >> 1],
                       isOnPath: numbers[at + 2] % 2 === 1, call: numbers[at + 3] ? start - numbers[at + 3] + 1 : null,
                       wait: 0, lastRank: -1, row, place: row.events.length};
        row.events.push(event);
        events.push(event);
      }
      return row;
    };
    const path = rowOf(raw.path, null);
    const hostsFit = raw.ranks.length === 1 || raw.ranks.flatMap((rank) => rank.lanes.flatMap((lane) => lane.rows)).length <= 24;
    const ranks = raw.ranks.map((own) => {
      const rank = {...own, hasHost: own.lanes.some((lane) => lane.host)};
      rank.lanes = own.lanes.map((each) => {
        const lane = {...each, rank};
        lane.rows = each.rows.map((numbers) => rowOf(numbers, lane));
        return lane;
      });
      rank.showsHost = hostsFit;
      rank.path = path.events.filter((event) => event.fact.thread === rank.index);
      return rank;
    });
    for (const [number, count, busy] of triples(raw.joined))
      Object.assign(events[number], {count, busy});
    for (const [number, wait, lastRank] of triples(raw.waits))
      Object.assign(events[number], {wait, lastRank});

    const rankAt = (index) => ranks.find((rank) => rank.index === index);
    const sights = raw.sights.map((sight) => {
      let number = 0;
      return {...sight, ranks: sight.ranks.map(rankAt), events: sight.events.map((step) => events[number += step]),
              stretches: [...triples(sight.stretches)].map(
                ([rank, start, length]) => ({rank: rankAt(rank), start, end: start + length, busy: length, count: 1}))};
    });
    return {...raw, path, ranks, sights, to: raw.length, events: events.slice(path.events.length)};
  }

  /** Every word must occur in an event's name, details or line, in any case. */
  search(scene, query) {
    const wanted = wordsOf(query);
    const passes = (fact) => {
      const parts = [fact.name, fact.kind, fact.stack?.[0] ?? 0, ...fact.details.filter((_, at) => at % 2 === 1)];
      const text = parts.flatMap((index) => this.raw.texts[index]).join("\n").toLowerCase();
      return wanted.every((word) => text.includes(word));
    };
    const found = new Set(this.facts.filter(passes));
    return scene.events.filter((event) => found.has(event.fact));
  }
}

function* triples(numbers) {
  for (let at = 0; at < numbers.length; at += 3)
    yield numbers.slice(at, at + 3);
}

/** The place of the first of `events` that ends at or after `time`. */
function firstReaching(events, time) {
  let [low, high] = [0, events.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (events[middle].end < time)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/** The time that these take, in start order. One within another of its lane adds nothing. */
function timeTakenBy(items) {
  const reached = new Map();
  let time = 0;
  for (const item of items) {
    const place = item.row?.lane.host ? item.row.lane : item;
    const from = Math.max(item.start, reached.get(place) ?? item.start);
    time += Math.max(0, item.end - from);
    if (place !== item)
      reached.set(place, Math.max(from, item.end));
  }
  return time;
}

const distanceTo = (event, time) => Math.max(event.start - time, time - event.end, 0);

function nearestEvent(events, time) {
  const at = firstReaching(events, time);
  const [before, after] = [events[at - 1], events[at]];
  return before && (!after || distanceTo(before, time) < distanceTo(after, time)) ? before : after;
}

/** The innermost operator around a kernel's call. */
function launcherOf(event) {
  const lane = event.call === null || event.fact.thread < 0
    ? null : event.row.lane.rank.lanes.find((each) => each.thread === event.fact.thread);
  const around = lane?.rows.map((row) => nearestEvent(row.events, event.call)) ?? [];
  return around.filter((each) => each && distanceTo(each, event.call) === 0).pop();
}

/** The kernels and copies that were called within an operator. */
function launchedBy(event) {
  const {lane} = event.row;
  if (!lane || lane.thread < 0)
    return [];
  const isInside = (each) => each.call !== null && each.fact.thread === lane.thread && distanceTo(event, each.call) === 0;
  return lane.rank.lanes.filter((each) => !each.host)
    .flatMap((each) => each.rows.flatMap((row) => row.events.filter(isInside))).sort((a, b) => a.start - b.start);
}
