// Builds a small form from a list of fields, and turns its values into the options of a command.
//
// A field has its `option`, the key of its `label` in the words, and one of these kinds:
//   flag     a check box
//   choices  a menu of pairs, each a value and its text; an empty value gives no option
//   parts    rows that can be added, whose texts `join` makes into one value
//   more     a text with further options, as they would be typed
// Any other is a text. A text or a part may have a `list` of suggestions, and may be `numeric`. A part is needed unless
// it is `optional`, and `prefill` may give the other parts of a row from its first.
import {button, element, readNumber, symbolButton} from './dom.js';
import {Failure} from './messages.js';
import {fill, words} from './words.js';

// Splits at blanks outside quotes, and starts a new option at each word that begins with two dashes.
function splitOptions(text) {
  const options = [];
  for (const [typed] of text.matchAll(/(?:"[^"]*"|'[^']*'|\S)+/g)) {
    const word = typed.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'), joined = word.match(/^(--[\w-]+)=(.*)$/s);
    if (joined) options.push([joined[1], joined[2]]);
    else if (word.startsWith('--') || !options.length) options.push([word]);
    else options.at(-1).push(word);
  }
  return options;
}

// What is no number is left for the command to complain of.
function cleaned(text = '', {numeric}) {
  return numeric && !isNaN(readNumber(text)) ? String(readNumber(text)) : text.trim();
}

function rowValue(field, row) {
  const texts = field.parts.map((part, i) => cleaned(row[i], part));
  if (!texts.some(Boolean)) return null;
  const missing = field.parts.find((part, i) => !texts[i] && !part.optional);
  if (missing) throw new Failure(fill(words.incomplete, words[missing.label], words[field.label]));
  return field.join ? field.join(...texts) : texts[0];
}

// Returns a list of words for each option. `values` has a member for each field that was filled in.
export function optionsOf(fields, values) {
  return fields.flatMap(field => {
    const value = values[field.label];
    if (!value) return [];
    if (field.more) return splitOptions(value);
    if (field.flag) return [[field.option]];
    const texts = field.parts ? value.map(row => rowValue(field, row)) : [cleaned(value, field)];
    return texts.filter(Boolean).map(text => [field.option, text]);
  });
}

const textInput = ({list, numeric}, value, properties) => element('input', {
  value: value ?? '', list, className: numeric ? 'number' : '', spellcheck: false, autocomplete: 'off', ...properties});

function rowOf(field, row, rows, changed) {
  const inputs = field.parts.map((part, i) => textInput(part, row[i], {
    name: part.label, placeholder: words[part.label], title: words[part.label], 'aria-label': words[part.label],
    oninput: ({target}) => { row[i] = target.value; }, onchange: () => { prefill(i); changed(); }}));
  const prefill = changedPart => {
    if (changedPart === 0 && !row.slice(1).some(Boolean))
      field.prefill?.(row[0])?.forEach((value, i) => { row[i + 1] = inputs[i + 1].value = String(value); });
  };
  const line = element('div', {className: 'row'}, inputs, symbolButton('×', words.remove, () => {
    rows.splice(rows.indexOf(row), 1);
    line.parentNode.lastChild.focus();
    line.remove();
    changed();
  }));
  return line;
}

function rowsOf(field, values, changed) {
  const rows = values[field.label] = values[field.label]?.length ? values[field.label] : [[]];
  for (const row of rows) field.parts.forEach((_, i) => { row[i] = row[i] ?? ''; });
  const add = button(`+ ${words.add}`, () => {
    rows.push(field.parts.map(() => ''));
    add.before(rowOf(field, rows.at(-1), rows, changed));
    add.previousSibling.firstChild.focus();
  }, {className: 'link'});
  return element('fieldset', {name: field.label}, element('legend', {}, words[field.label]),
                 rows.map(row => rowOf(field, row, rows, changed)), add);
}

function controlOf(field, values, changed) {
  if (field.parts) return rowsOf(field, values, changed);
  const value = values[field.label], label = element('span', {}, words[field.label]);
  const take = ({target}) => { values[field.label] = field.flag ? target.checked : target.value; };
  const events = {name: field.label, oninput: take, onchange: event => { take(event); changed(); }};
  if (field.flag)
    return element('label', {}, element('input', {type: 'checkbox', checked: Boolean(value), ...events}), label);
  const options = field.choices?.().map(([choice, text]) =>
    element('option', {value: choice, selected: choice === value}, text));
  return element('label', {className: 'field'}, label,
                 options ? element('select', events, options) : textInput(field, value, events));
}

// The controls write into `values`, and call `changed` when the user has finished with one.
export const buildFields = (fields, values, changed) =>
  element('div', {className: 'fields'}, fields.map(field => controlOf(field, values, changed)));
