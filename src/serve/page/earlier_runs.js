// The runs that are drawn, thin and numbered, beside the present one. A run is added when a drag starts, and gives way
// to later ones or to an edit unless it is kept. It announces "earlier".
import {announce, button, element, listen, one, symbolButton} from './dom.js';
import {words} from './words.js';

const MAX_PASSING = 3, MAX_KEPT = 8;

// Each has its `number`, its `label`, the `key` of its state, and its `curves`, by their keys from curveKey.
export let earlierRuns = [];
let present = null, count = 0;

export const curveKey = (chart, line) => JSON.stringify([chart.xTitle, line.title]);

function curveOf({title, points}) {
  const range = start => points.reduce(([low, high], value, i) =>
    i % 2 === start ? [Math.min(low, value), Math.max(high, value)] : [low, high], [Infinity, -Infinity]);
  return {points, extent: [title, ...range(0), ...range(1)]};
}

// The graphs may be none, as they are when all the runs of a file are shown.
export function setPresentRun(key, label, graphs) {
  present = graphs.length ? {key, label: label || words.asWritten, isBase: !label, graphs} : null;
  one('#keep').disabled = !present;
}

export const isPresent = run => run.key === present?.key;

// The server widens its axes to hold these.
export const earlierExtents = () => earlierRuns.flatMap(run => [...run.curves.values()].map(curve => curve.extent));

function stress(run, isStressed) {
  for (const path of document.querySelectorAll(`[data-earlier="${run.number}"]`))
    path.classList.toggle('stressed', isStressed);
}

function itemOf(run) {
  const change = runs => () => {
    retain(runs());
    one('#keep').focus();
    announce('earlier');
  };
  const item = element('li', {className: run.isKept ? 'kept' : ''}, element('b', {}, run.number), ` ${run.label} `,
    !run.isKept && button(words.keep, change(() => { run.isKept = true; return earlierRuns; }), {className: 'link'}),
    symbolButton('×', words.remove, change(() => earlierRuns.filter(other => other !== run))));
  for (const type of ['pointerenter', 'focusin', 'pointerleave', 'focusout'])
    item.addEventListener(type, () => stress(run, ['pointerenter', 'focusin'].includes(type)));
  return item;
}

// The run of the text as it stands is the usual yardstick, so it is the last to give way.
function retain(runs) {
  const passing = runs.filter(run => !run.isKept).sort((a, b) => a.isBase - b.isBase).slice(-MAX_PASSING);
  const kept = runs.filter(run => run.isKept).slice(-MAX_KEPT);
  earlierRuns = runs.filter(run => passing.includes(run) || kept.includes(run));
  if (!earlierRuns.length) count = 0;
  one('#earlier').replaceChildren(...earlierRuns.map(itemOf));
}

function addPresent(isKept) {
  if (!present || present.isOutdated && !isKept) return;
  const {graphs, ...run} = present, same = earlierRuns.find(isPresent);
  const curves = new Map(graphs.flatMap(({chart, lines}) => lines.map(line => [curveKey(chart, line), curveOf(line)])));
  if (same) same.isKept = same.isKept || isKept;
  retain(same ? earlierRuns : [...earlierRuns, {...run, curves, isKept, number: ++count}]);
}

export function setUpEarlierRuns() {
  one('#keep').onclick = () => addPresent(true);
  listen('gesture', () => addPresent(false));
  for (const event of ['edited', 'settings'])
    listen(event, () => {
      retain(earlierRuns.filter(run => run.isKept));
      if (present) present.isOutdated = true;
    });
  listen('opened', () => {
    retain([]);
    setPresentRun(null, null, []);
  });
}
