// Checks that frames have the shape that each panel plugin needs, and reads off what it would show.
const assert = require("node:assert/strict");
const { data } = require("./library.cjs");

/**
 * @typedef {import("@grafana/data").DataFrame} DataFrame
 * @typedef {import("@grafana/data").Field} Field
 */

/**
 * @param {Field} field
 * @param {DataFrame} frame
 */
const nameOf = (field, frame) => data.getFieldDisplayName(field, frame);

/**
 * @param {Field} x
 * @param {Field} y
 * @param {DataFrame} frame
 */
function seriesOf(x, y, frame) {
  assert.equal(y.type, "number");
  const known = x.values.flatMap((value, i) => (value === null ? [] : [i]));
  const xs = known.map((i) => (x.type === "time" ? x.values[i] / 1000 : x.values[i]));
  assert.deepEqual(xs, xs.toSorted((a, b) => a - b), "x must ascend");
  assert.doesNotMatch(nameOf(y, frame), /\[\[|\$\{|^value/, "a series must have its own name");
  return { name: nameOf(y, frame), colour: y.config.color?.fixedColor, unit: y.config.unit, x: xs, y: known.map((i) => y.values[i]) };
}

/** @param {DataFrame[]} frames */
function timeseries(frames) {
  const all = frames.map((frame) => {
    assert.deepEqual(frame.fields.map((field) => field.type), ["time", "number"]);
    return { ...seriesOf(frame.fields[0], frame.fields[1], frame), fillsTo: frame.fields[1].config.custom.fillBelowTo };
  });
  assert.equal(new Set(all.map((series) => series.name)).size, all.length, "two series have one name");
  const lines = all.filter((series) => !all.some((other) => other.fillsTo === series.name));
  return {
    series: lines.map(({ fillsTo, ...series }) => {
      const lower = all.find((other) => other.name === fillsTo);
      assert.equal(lower?.name, fillsTo, "a band must find its lower edge");
      return lower ? { ...series, name: series.name.replace(/ high$/, ""), low: lower.y } : series;
    }),
  };
}

/** @param {DataFrame[]} frames */
function stateTimeline(frames) {
  for (const { values, display } of frames.map((frame) => frame.fields[1])) {
    const states = new Set(values.filter((value) => value !== null));
    assert.equal(new Set([...states].map((state) => display?.(state).color)).size, states.size, "two states have one colour");
  }
  return timeseries(frames);
}

/** @param {DataFrame[]} frames */
function xychart(frames) {
  return {
    series: frames.map((frame) => {
      const numbers = frame.fields.filter((field) => field.type === "number");
      assert.equal(numbers.length, 2, "the automatic mapping takes the first number as x, and draws all the others");
      return seriesOf(numbers[0], numbers[1], frame);
    }),
  };
}

/**
 * @param {Field} field
 * @param {number} row
 */
function cellOf(field, row) {
  const [value, shown] = [field.values[row], field.display?.(field.values[row])];
  const painted = field.config.custom.cellOptions?.type === "color-background";
  return {
    text: (field.type === "string" ? value : shown && data.formattedValueToString(shown).trim()) ?? "",
    value: typeof value === "number" ? value : null,
    colour: painted ? shown?.color : "",
    link: field.getLinks?.({ valueRowIndex: row })[0]?.href,
  };
}

/** @param {DataFrame[]} frames */
function table(frames) {
  assert.equal(frames.length, 1, "a table shows one frame");
  const [frame] = frames;
  return {
    headings: frame.fields.map((field) => nameOf(field, frame)),
    units: frame.fields.map((field) => field.config.unit ?? ""),
    rows: Array.from({ length: frame.length }, (_, row) => frame.fields.map((field) => cellOf(field, row))),
  };
}

/** @param {DataFrame[]} frames */
function nodeGraph(frames) {
  const column = (/** @type {string} */ refId, /** @type {string} */ name) => {
    const field = frames.find((frame) => frame.refId === refId)?.fields.find((field) => field.name === name);
    assert.ok(field, `${refId} needs a field whose raw name is ${name}`);
    return field.values;
  };
  const [ids, titles, stats] = ["id", "title", "mainstat"].map((name) => column("nodes", name));
  const named = (/** @type {string} */ id) => {
    assert.ok(ids.includes(id), `an edge to the missing node ${id} crashes the panel`);
    return `${titles[ids.indexOf(id)]} (${stats[ids.indexOf(id)] ?? "-"})`;
  };
  return { edges: column("edges", "id").map((_, i) => `${named(column("edges", "source")[i])} > ${named(column("edges", "target")[i])}`) };
}

/** @type {Record<string, (frames: DataFrame[]) => object>} */
module.exports = { timeseries, "state-timeline": stateTimeline, xychart, table, nodeGraph };
