// The runs that are shown, numbered, beside the present one: as thin curves, and under the numbers of a summary. A
// run is added when a drag starts, and gives way to later ones or to an edit unless it is kept. It announces "earlier".
import {announce, button, element, listen, one, symbolButton} from './dom.js';
import {modelState} from './model.js';
import {describeValues} from './sliders.js';
import {shownPane} from './tabs.js';
import {words} from './words.js';

const MAX_PASSING = 3, MAX_KEPT = 8;

// Each has its `number`, the `key` and `baseKey` of its state, its sliders' `values`, its `curves` by their keys from
// curveKey, and the texts of its summary's `cells`.
let runs = [];
let present = null, count = 0;

export const curveKey = (chart, line) => JSON.stringify([chart.xTitle, line.title]);

// Returns the runs to set beside the present one.
export const earlierRuns = () => present ? runs.filter(run => run.key !== present.key) : [];

// The server widens its axes to hold these.
export const earlierExtents = () => runs.flatMap(run => [...run.curves.values()].map(curve => curve.extent));

function curveOf({title, points}) {
  const range = start => points.reduce(([low, high], value, i) =>
    i % 2 === start ? [Math.min(low, value), Math.max(high, value)] : [low, high], [Infinity, -Infinity]);
  return {points, extent: [title, ...range(0), ...range(1)]};
}

// A number of the summary is known by the headings of its table and its column, and by the texts of its row.
function summaryCells() {
  return [...document.querySelectorAll('#summary .scroll tbody tr')].flatMap(row => {
    const headings = row.closest('table').rows[0];
    const names = [...row.querySelectorAll('.text')].map(cell => cell.textContent);
    return [...row.querySelectorAll('td:not(.text)')].map(cell =>
      [JSON.stringify([headings.cells[0].textContent, headings.cells[cell.cellIndex].textContent, names]), cell]);
  });
}

function compareSummaries(cells) {
  const earlier = earlierRuns();
  for (const [key, cell] of cells)
    for (const run of earlier) {
      const text = run.cells.get(key);
      if (text && text !== present.cells.get(key))
        cell.append(element('small', {'data-earlier': run.number}, `${run.number}: ${text}`));
    }
}

// Call it when a view has been shown. The state is null if that has several runs, or there is none.
export function setPresentRun(state, values, graphs) {
  const cells = state ? summaryCells() : [];
  present = state && {key: state.key, baseKey: state.baseKey, values, graphs,
                      cells: new Map(cells.map(([key, cell]) => [key, cell.textContent]))};
  one('#keep').disabled = !present;
  compareSummaries(cells);
}

function stress(run, isStressed) {
  for (const each of document.querySelectorAll(`[data-earlier="${run.number}"]`))
    each.classList.toggle('stressed', isStressed);
}

function labelOf(run, baseKey) {
  const values = describeValues(run.values);
  return run.baseKey === baseKey ? values || words.asWritten
    : [values, words.earlierVersion].filter(Boolean).join(' · ');
}

function itemOf(run, baseKey) {
  const change = wanted => () => {
    retain(wanted());
    one('#keep').focus();
    announce('earlier');
  };
  const item = element('li', {className: run.isKept ? 'kept' : ''},
    element('b', {}, run.number), ` ${labelOf(run, baseKey)} `,
    !run.isKept && button(words.keep, change(() => { run.isKept = true; return runs; }), {className: 'link'}),
    symbolButton('×', words.remove, change(() => runs.filter(other => other !== run))));
  for (const type of ['pointerenter', 'focusin', 'pointerleave', 'focusout'])
    item.addEventListener(type, () => stress(run, ['pointerenter', 'focusin'].includes(type)));
  return item;
}

// The run of the text as it stands is the usual yardstick, so it is the last to give way.
function retain(wanted) {
  const {baseKey} = modelState(), isBase = run => !describeValues(run.values);
  const passing = wanted.filter(run => !run.isKept && run.baseKey === baseKey).sort((a, b) => isBase(a) - isBase(b));
  const staying = [...passing.slice(-MAX_PASSING), ...wanted.filter(run => run.isKept).slice(-MAX_KEPT)];
  runs = wanted.filter(run => staying.includes(run));
  if (!runs.length) count = 0;
  one('#earlier').replaceChildren(...runs.map(run => itemOf(run, baseKey)));
}

function addPresent(isKept) {
  if (!present) return;
  const {graphs, ...run} = present, same = runs.find(({key}) => key === run.key);
  const curves = new Map(graphs.flatMap(({chart, lines}) => lines.map(line => [curveKey(chart, line), curveOf(line)])));
  if (same) same.isKept = same.isKept || isKept;
  retain(same ? runs : [...runs, {...run, curves, isKept, number: ++count}]);
}

export function setUpEarlierRuns() {
  const bar = one('#comparison'), showBar = () => { bar.hidden = !['graphs', 'summary'].includes(shownPane); };
  one('#keep').onclick = () => addPresent(true);
  listen('tab', showBar);
  listen('gesture', () => addPresent(false));
  listen('described', () => retain(runs));
  listen('opened', () => {
    setPresentRun(null);
    retain([]);
  });
}
