// Takes a panel from its queries to the frames that its plugin gets, through Grafana's real transformations and overrides.
const assert = require("node:assert/strict");
const { lastValueFrom } = require("rxjs");
const { data, transformers, properties, fieldConfigRegistry, theme } = require("./library.cjs");
const { frames, interpolate } = require("./datasource.cjs");

/** @typedef {import("./datasource.cjs").Context} Context */

/**
 * Refuses what Grafana would pass over without a word.
 * @param {any} panel
 */
function checkNames(panel) {
  const { defaults, overrides } = panel.fieldConfig;
  const { custom = {}, ...standard } = defaults;
  const set = [
    ...Object.entries(standard),
    ...Object.entries(custom).map(([name, value]) => [`custom.${name}`, value]),
    ...overrides.flatMap((/** @type {any} */ rule) => rule.properties.map((/** @type {any} */ { id, value }) => [id, value])),
  ];
  for (const [id, value] of set) {
    assert.ok(properties.includes(id), `unknown field option ${id}`);
    assert.ok(id !== "unit" || data.getValueFormatterIndex()[value], `unknown unit ${value}`);
    assert.ok(id !== "color" || data.fieldColorModeRegistry.getIfExists(value.mode), `unknown colour mode ${value.mode}`);
  }
  for (const { id } of panel.transformations) {
    assert.ok(transformers.has(id), `unknown transformation ${id}`);
  }
  for (const { matcher } of overrides) {
    assert.ok(data.fieldMatchers.getIfExists(matcher.id), `unknown matcher ${matcher.id}`);
  }
  for (const target of panel.targets) {
    assert.ok(target.resultFormat === "table" || (target.resultFormat === "time_series" && target.alias), "a format, and an alias for a time series");
  }
  assert.ok(panel.pluginVersion && panel.description, "a pluginVersion and a description");
}

/**
 * Expands the dashboard's variables, or a data link for one cell.
 * @param {Context} context
 * @returns {import("@grafana/data").InterpolateFunction}
 */
function expander(context) {
  return (text, scoped) => {
    const cell = scoped?.__dataContext?.value;
    if (cell?.rowIndex === undefined) {
      return interpolate(text, context.variables);
    }
    const fields = data.getFieldDisplayValuesProxy({ frame: cell.frame, rowIndex: cell.rowIndex });
    return text
      .replace(/\$\{__data\.fields(?:\.(\w+)|\[(\d+)\])\}/g, (_, name, index) => fields[name ?? index].text.trim())
      .replace("${__field.name}", data.getFieldDisplayName(cell.field, cell.frame))
      .replace("${__url_time_range}", `from=${context.from}&to=${context.to}`);
  };
}

/**
 * @param {Context} context
 * @param {any} panel
 */
async function run(context, panel) {
  checkNames(panel);
  interpolate(panel.title, context.variables);
  const [from, to] = [data.dateTime(context.from), data.dateTime(context.to)];
  const step = data.rangeUtil.calculateInterval({ from, to, raw: { from, to } }, panel.maxDataPoints, panel.interval);
  const answers = await Promise.all(panel.targets.map((/** @type {any} */ target) => frames(context, target, step)));
  const transformed = await lastValueFrom(data.transformDataFrame(panel.transformations, answers.flat()));
  return data.applyFieldOverrides({
    data: transformed,
    fieldConfig: panel.fieldConfig,
    fieldConfigRegistry,
    replaceVariables: expander(context),
    theme,
    timeZone: "utc",
  });
}

module.exports = { run };
