// Stands in for Grafana's InfluxDB data source: it expands a query, asks a real InfluxDB and builds the frames.
const assert = require("node:assert/strict");
const { data } = require("./library.cjs");

/**
 * @typedef {import("@grafana/data").DataFrame} DataFrame
 * @typedef {{url: string, user: string, password: string, database: string}} Source
 * @typedef {Record<string, {value: string, all?: boolean}>} Variables
 * @typedef {{source: Source, from: number, to: number, variables: Variables}} Context
 * @typedef {{refId: string, query: string, rawQuery: boolean, resultFormat?: string, alias?: string}} Target
 * @typedef {{name: string, tags?: Record<string, string>, columns: string[], values: any[][]}} Series
 */

/**
 * @param {string} text
 * @param {Variables} variables
 */
function interpolate(text, variables) {
  return text.replace(/\$\{(\w+)(:regex)?\}/g, (whole, name, regex) => {
    assert.ok(variables[name], `${whole} is not a variable of this dashboard, or comes later`);
    const { value, all } = variables[name];
    return regex && !all ? value.replace(/[\\^$*+?.()|[\]{}/]/g, "\\$&") : value;
  });
}

/**
 * @param {Context} context
 * @param {string} query
 * @param {{interval: string, intervalMs: number}} [step]
 * @returns {Promise<Series[]>}
 */
async function ask({ source, from, to, variables }, query, step) {
  assert.doesNotMatch(query.replace(/=~ \/\^\$\{\w+:regex\}\$\//g, ""), /\$\{|;/, "one statement, with variables only in the regex form");
  let q = interpolate(query, variables).replaceAll("$timeFilter", `time >= ${from}ms and time <= ${to}ms`);
  if (step) {
    q = q.replaceAll("$__interval_ms", String(step.intervalMs)).replaceAll("$__interval", step.interval);
  }
  const response = await fetch(`${source.url}/query`, {
    method: "POST",
    headers: { authorization: `Basic ${btoa(`${source.user}:${source.password}`)}` },
    body: new URLSearchParams({ db: source.database, epoch: "ms", q }),
  });
  const answer = /** @type {any} */ (await response.json());
  assert.equal(answer.error ?? answer.results[0].error, undefined, `${JSON.stringify(answer)} for ${q}`);
  return answer.results[0].series ?? [];
}

/**
 * @param {string} name
 * @param {any[]} values
 */
function field(name, values, displayNameFromDS = name) {
  const type = /** @type {import("@grafana/data").FieldType} */ (typeof (values.find((value) => value !== null) ?? 0));
  return { name, values, type, config: { displayNameFromDS } };
}

/** @param {any[][]} rows */
const timeField = (rows) => ({ name: "Time", type: data.FieldType.time, values: rows.map((row) => row[0]), config: {} });

/**
 * @param {Series[]} all
 * @param {string} refId
 * @returns {DataFrame[]}
 */
function tableFrames(all, refId) {
  if (all.length === 0) {
    return [];
  }
  const rows = all.flatMap((series) => series.values);
  // Grafana's order of tags is random, so nothing may depend on InfluxDB's.
  const tags = Object.keys(all[0].tags ?? {}).reverse();
  const fields = [
    timeField(rows),
    ...tags.map((tag) => field(tag, all.flatMap((series) => series.values.map(() => series.tags?.[tag])))),
    ...all[0].columns.slice(1).map((column, i) => field(column, rows.map((row) => row[i + 1]))),
  ];
  return [{ name: all[0].name, refId, fields, length: rows.length }];
}

/**
 * @param {Series[]} all
 * @param {string} refId
 * @param {string} [alias]
 * @returns {DataFrame[]}
 */
function seriesFrames(all, refId, alias) {
  return all.flatMap((series) =>
    series.columns.slice(1).map((column, i) => {
      const aliased = alias?.replaceAll("[[col]]", column).replace(/\[\[tag_(\w+)\]\]/g, (whole, tag) => series.tags?.[tag] ?? whole);
      const name = aliased ?? `${series.name}.${column}`;
      const value = { ...field("Value", series.values.map((row) => row[i + 1]), name), labels: series.tags };
      return { name, refId, fields: [timeField(series.values), value], length: series.values.length };
    }),
  );
}

/**
 * @param {Context} context
 * @param {Target} target
 * @param {{interval: string, intervalMs: number}} [step]
 */
async function frames(context, target, step) {
  assert.equal(target.rawQuery, true);
  const answer = await ask(context, target.query, step);
  return target.resultFormat === "table"
    ? tableFrames(answer, target.refId)
    : seriesFrames(answer, target.refId, target.alias && interpolate(target.alias, context.variables));
}

module.exports = { ask, frames, interpolate };
