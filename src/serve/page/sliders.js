// A slider for each constant. One that has been moved overrides the text, until it is reset or the text gives that
// constant another value. It announces "gesture" before the first move of each drag, and "moved" after every move.
import {choices, keepChoices} from './choices.js';
import {announce, debounced, element, fillList, listen, one, readNumber, shortNumber, symbolButton} from './dom.js';
import {keyOf} from './names.js';
import {ALL_RUNS, chosenRun} from './settings.js';
import {fill, words} from './words.js';

const MAX_SHOWN = 150, MAX_DESCRIBED = 6;

// A name of more characters than this gets a line of its own.
const LONG_NAME = 12;

// Keys that move one slider belong to one gesture until they pause for so many milliseconds.
const GESTURE_PAUSE = 1500;

const GROUPS = {constant: 'sliders', initial: 'initialValues', quantity: 'quantities'};

// These come from the task "check". `own` is the value in the text. One that is `computed` from others also has the
// value that it `followed` in the last run.
let sliders = [], slidersByKey = new Map(), describedKey = null;
const rows = new Map();
let lastMove = {name: null, time: 0};

// The choices are lists and not objects, since a constant may have any name. They hold the moved sliders as
// [name, value, own], and the ranges that the user has set as [name, low, high].
const entryOf = (list, {name}) => list.find(entry => entry[0] === name);
const without = (list, {name}) => list.filter(entry => entry[0] !== name);
const keepSoon = debounced(keepChoices, 100);

const valueOf = slider => entryOf(choices.moved, slider)?.[1] ?? slider.followed ?? slider.own;
const rounded = value => Number(value.toPrecision(12));

export const movedValues = () => choices.moved.map(([name, value]) => [name, value]);

export const sliderNamed = name => slidersByKey.get(keyOf(name));

// Returns the values that do not follow from others, by their names.
export const givenValues = () => new Map(sliders
  .filter(slider => !slider.computed || entryOf(choices.moved, slider))
  .map(slider => [slider.name, valueOf(slider)]));

// Lists those of such values that differ from the text's present ones.
export function describeValues(values) {
  const others = sliders.filter(({name, own}) => values.has(name) && values.get(name) !== own);
  return others.slice(0, MAX_DESCRIBED).map(({name, caption}) => `${caption}=${shortNumber(values.get(name))}`)
    .join(', ') + (others.length > MAX_DESCRIBED ? ', …' : '');
}

// A slider has from 100 to 1,000 steps of a round size.
const stepOf = (span, isWhole) => Math.max(isWhole ? 1 : 0, rounded(10 ** Math.floor(Math.log10(span / 100))));

function usualRange({own, whole}) {
  const far = Math.min(Number.MAX_VALUE / 4, whole ? Math.max(2 * Math.abs(own), 5) : 2 * Math.abs(own) || 1);
  const step = stepOf(far, whole), end = rounded(Math.ceil(rounded(far / step)) * step);
  return own < 0 ? [-end, 0] : [whole && own ? 1 : 0, end];
}

// The range widens to hold a value that was typed.
function rangeOf(slider) {
  const [low, high] = entryOf(choices.ranges, slider)?.slice(1) ?? usualRange(slider), value = valueOf(slider);
  return [Math.min(low, value), Math.max(high, value)];
}

// A slider acts on all the runs that are shown, and no one place in the text does that.
function showButtons() {
  one('#reset').disabled = !choices.moved.length;
  one('#put-values').disabled = !choices.moved.length || chosenRun() === ALL_RUNS;
}

// The range is left alone while its own thumb is dragged, since it would shrink under the pointer.
function showRow(slider, source) {
  const row = rows.get(slider.name), value = valueOf(slider);
  if (!row) return;
  const isMoved = Boolean(entryOf(choices.moved, slider));
  if (source !== row.range) {
    const [low, high] = rangeOf(slider);
    Object.assign(row.range, {min: low, max: high, step: stepOf(high - low, slider.whole) || 'any'}).value = value;
    [row.low.value, row.high.value] = [low, high].map(shortNumber);
  }
  Object.assign(row.number, {value: shortNumber(value), title: value});
  row.number.setCustomValidity('');
  row.range.setAttribute('aria-valuetext', row.number.value);
  row.reset.disabled = !isMoved;
  row.line.classList.toggle('moved', isMoved);
}

// A null value resets the slider.
function setValue(slider, value) {
  const entry = entryOf(choices.moved, slider);
  if (value === null || value === slider.own && !slider.computed)
    choices.moved = without(choices.moved, slider);
  else if (entry) entry[1] = value;
  else choices.moved.push([slider.name, value, slider.own]);
}

function finishMove(moved, source) {
  for (const slider of moved) showRow(slider, source);
  showButtons();
  keepSoon();
  announce('moved');
}

function move(slider, value, source) {
  const time = performance.now();
  if (lastMove.name !== slider.name || !lastMove.isHeld && time - lastMove.time > GESTURE_PAUSE) announce('gesture');
  lastMove = {name: slider.name, time, isHeld: source?.matches(':active') && lastMove.isHeld};
  setValue(slider, value);
  finishMove([slider], source);
}

// Moves the sliders to a list of [name, value]. An array's name moves all its elements. Returns the names that
// have no slider.
export function moveSliders(values) {
  announce('gesture');
  const missing = [];
  for (const [name, value] of values) {
    const found = sliderNamed(name) ? [sliderNamed(name)]
      : sliders.filter(({caption}) => keyOf(caption).startsWith(`${keyOf(name)}(`));
    for (const slider of found) setValue(slider, value);
    if (!found.length) missing.push(name);
  }
  finishMove(sliders);
  return missing;
}

// Calls `take` with a number that was typed, and marks anything else as wrong.
function numberInput(label, take) {
  return element('input', {className: 'number', inputMode: 'decimal', autocomplete: 'off', 'aria-label': label,
                           onchange: ({target}) => {
    const value = readNumber(target.value);
    target.setCustomValidity(isNaN(value) ? words.notNumber : '');
    if (target.reportValidity()) take(value);
  }});
}

function setRange(slider, ends) {
  if (ends[0] !== ends[1])
    choices.ranges = [...without(choices.ranges, slider), [slider.name, Math.min(...ends), Math.max(...ends)]];
  keepChoices();
  showRow(slider);
}

function rowOf(slider) {
  const {caption, description, units} = slider;
  const range = element('input', {type: 'range', name: slider.name, 'aria-label': caption,
    oninput: () => move(slider, rounded(range.valueAsNumber), range),
    onpointerdown: () => { lastMove = {name: null, isHeld: true}; }});
  const number = numberInput(caption, value => { lastMove = {}; move(slider, value); });
  const low = numberInput(`${caption}: ${words.low}`, value => setRange(slider, [value, rangeOf(slider)[1]]));
  const high = numberInput(`${caption}: ${words.high}`, value => setRange(slider, [rangeOf(slider)[0], value]));
  const reset = symbolButton('↺', fill(words.resetOne, caption), () => {
    lastMove = {};
    move(slider, null);
    range.focus();
  });
  const line = element('div', {className: 'slider'},
    element('span', {className: caption.length > LONG_NAME ? 'name long' : 'name'}, caption,
            units && element('small', {}, ` ${units}`)),
    number, reset, range, description && element('small', {className: 'description', title: description}, description),
    element('div', {className: 'ends'}, low, high));
  rows.set(slider.name, {line, range, number, low, high, reset});
  showRow(slider);
  return line;
}

// A moved slider is shown even past the limit, so that nothing changes the run unseen.
function showSliders() {
  const wanted = keyOf(one('#slider-filter').value.trim());
  const found = sliders.filter(({caption, description}) => keyOf(`${caption} ${description ?? ''}`).includes(wanted));
  const shown = found.filter((slider, i) => i < MAX_SHOWN || entryOf(choices.moved, slider));
  const groupOf = ([kind, title]) => {
    const members = shown.filter(slider => slider.kind === kind);
    return members.length ? [element('h3', {}, words[title]), ...members.map(rowOf)] : [];
  };
  const note = !sliders.length ? words.noSliders
    : shown.length < found.length ? fill(words.moreSliders, found.length - shown.length) : '';
  rows.clear();
  one('#sliders').replaceChildren(...Object.entries(GROUPS).flatMap(groupOf), element('p', {className: 'note'}, note));
  showButtons();
}

// Forgets the moves of the constants that are gone, or to which an edit has given another value. Another of the file's
// runs is no edit. The rows are rebuilt only if something about them has changed, so that one which is being dragged
// stays.
export function setSliders(described, isOtherRun) {
  const owns = new Map(described.map(({name, own}) => [name, own])), count = choices.moved.length;
  choices.moved = choices.moved.filter(([name, , own]) => isOtherRun ? owns.has(name) : owns.get(name) === own)
    .map(([name, value]) => [name, value, owns.get(name)]);
  keepChoices();
  if (JSON.stringify(described) !== describedKey || count !== choices.moved.length) takeSliders(described);
}

function takeSliders(described) {
  describedKey = JSON.stringify(described);
  sliders = described;
  slidersByKey = new Map(sliders.flatMap(slider => [[keyOf(slider.caption), slider], [keyOf(slider.name), slider]]));
  fillList('constants', sliders.filter(slider => slider.kind !== 'quantity').map(slider => slider.name));
  showSliders();
}

function resetAll() {
  announce('gesture');
  choices.moved = [];
  finishMove(sliders);
}

// Takes a list of [name, value] for the constants that are computed from others.
export function followComputed(values) {
  const computed = new Map(values);
  for (const slider of sliders.filter(each => computed.has(each.name) && !entryOf(choices.moved, each))) {
    const hasChanged = computed.get(slider.name) !== valueOf(slider);
    slider.followed = computed.get(slider.name);
    if (hasChanged) showRow(slider);
  }
}

export function setUpSliders() {
  one('#slider-filter').oninput = showSliders;
  one('#show-ranges').onchange = ({target}) => one('#sliders').classList.toggle('ranges', target.checked);
  one('#reset').onclick = resetAll;
  listen('described', showButtons);
  addEventListener('pagehide', keepChoices);
  listen('opened', () => {
    choices.moved = choices.moved ?? [];
    choices.ranges = choices.ranges ?? [];
    one('#slider-filter').value = '';
    takeSliders([]);
  });
}
