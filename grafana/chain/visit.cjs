// Visits dashboards and evaluates alert rules as Grafana would. It reads a job from stdin and prints what it saw.
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { data } = require("./library.cjs");
const { ask, frames } = require("./datasource.cjs");
const { run } = require("./pipeline.cjs");
const shapes = require("./shapes.cjs");

/** @typedef {import("./datasource.cjs").Context} Context */

/**
 * Gives each variable the chosen value, or its first option, and returns the options.
 * @param {Context} context
 * @param {any[]} variables
 * @param {Record<string, string>} chosen
 */
async function resolve(context, variables, chosen) {
  /** @type {Record<string, string[]>} */
  const options = {};
  for (const { name, query, includeAll, allValue } of variables) {
    const answer = await ask(context, query);
    options[name] = [...new Set(answer.flatMap((series) => series.values.map((row) => row[1])))].sort();
    const all = includeAll && !chosen[name];
    context.variables[name] = { value: all ? allValue : (chosen[name] ?? options[name][0] ?? ""), all };
  }
  return options;
}

/**
 * @param {Context} context
 * @param {any} annotation
 */
async function annotate(context, { target }) {
  assert.ok(target.fromAnnotations && !target.query.includes("GROUP BY"));
  const columns = await frames(context, target);
  const named = (/** @type {(name: string) => boolean} */ matches) => {
    const found = columns.filter((frame) => matches(frame.name ?? ""));
    assert.equal(found.length, 1, "a column must match once");
    return found[0].fields[1].values;
  };
  const marks = (columns[0]?.fields[0].values ?? []).map((time, i) => ({
    time,
    text: named((name) => name.includes(target.textColumn))[i],
    tag: named((name) => name.includes(target.tagsColumn))[i],
    end: target.timeEndColumn ? named((name) => name === target.timeEndColumn)[i] : 0,
  }));
  return marks.filter((mark) => !Object.values(mark).includes(null));
}

/**
 * @param {import("./datasource.cjs").Source} source
 * @param {{file: string, from: number, to: number, chosen?: Record<string, string>}} page
 */
async function visit(source, { file, from, to, chosen }) {
  const dashboard = JSON.parse(readFileSync(file, "utf8"));
  const context = { source, from, to, variables: {} };
  const options = await resolve(context, dashboard.templating.list, chosen ?? {});
  const marks = await Promise.all(dashboard.annotations.list.map((/** @type {any} */ annotation) => annotate(context, annotation)));
  const panels = [];
  for (const panel of dashboard.panels) {
    try {
      const shown = await run(context, panel);
      panels.push(shown.length > 0 ? shapes[panel.type](shown) : {});
    } catch (error) {
      throw new Error(`${dashboard.title}: ${panel.title}`, { cause: error });
    }
  }
  return { options, marks: marks.flat(), panels };
}

/**
 * Evaluates a query, a reduction and a threshold.
 * @param {import("./datasource.cjs").Source} source
 * @param {any} rule
 */
async function evaluate(source, rule) {
  const [query, reduce, threshold] = rule.data;
  assert.deepEqual([reduce.model.expression, threshold.model.expression, rule.condition], [query.refId, reduce.refId, threshold.refId]);
  assert.equal(query.model.resultFormat, "time_series");
  const [from, to] = [query.relativeTimeRange.from, query.relativeTimeRange.to].map((seconds) => Date.now() - seconds * 1000);
  const answer = await frames({ source, from, to, variables: {} }, query.model);
  if (answer.length === 0) {
    return rule.noDataState;
  }
  assert.deepEqual(answer.map((frame) => frame.fields[1].type), ["number"], "one numeric column");
  const value = data.reduceField({ field: answer[0].fields[1], reducers: [reduce.model.reducer] })[reduce.model.reducer];
  const { type, params } = threshold.model.conditions[0].evaluator;
  assert.ok(["gt", "lt"].includes(type));
  return (type === "gt" ? value > params[0] : value < params[0]) ? "Alerting" : "OK";
}

async function main() {
  const { source, pages, rules } = JSON.parse(readFileSync(0, "utf8"));
  const seen = { pages: /** @type {object[]} */ ([]), alerts: /** @type {Record<string, string>} */ ({}) };
  for (const page of pages ?? []) {
    seen.pages.push(await visit(source, page));
  }
  for (const rule of rules) {
    seen.alerts[rule.uid] = await evaluate(source, rule);
  }
  console.log(JSON.stringify(seen));
}

main();
