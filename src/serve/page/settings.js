// The choice of a run, and the options that go with every job. It announces "settings".
import {choices, keepChoices} from './choices.js';
import {announce, element, listen, one, rebuild} from './dom.js';
import {buildFields, optionsOf} from './form.js';
import {openFile} from './open_file.js';
import {optionValues} from './server.js';
import {fill, words} from './words.js';

export const ALL_RUNS = 0;

const FIELDS = [
  {option: '--print', label: 'show', parts: [{label: 'variable', list: 'variables'}]},
  {option: '--until', label: 'until', numeric: true},
  {option: '--every', label: 'every', numeric: true},
  {option: '--seed', label: 'seed', numeric: true},
  {option: '--method', label: 'method',
   choices: () => [['', words.asWritten], ['euler', 'EULER'], ['rk2', 'RK2'], ['rk4', 'RK4']]},
  {option: '--data', label: 'data', parts: [{label: 'file', list: 'data-files'}]},
  {option: '--changes', label: 'scenarios', parts: [{label: 'file', list: 'scenarios'}]},
  {option: '--data-encoding', label: 'dataEncoding', list: 'encodings'},
  {label: 'moreOptions', more: true},
];

let runCount = 1;

// It counts from 1, or is ALL_RUNS.
export const chosenRun = () => runCount > 1 ? Math.min(choices.run ?? 1, runCount) : 1;

export const runOption = (run = chosenRun()) => run === ALL_RUNS || runCount === 1 ? [] : [['--run', String(run)]];

export function settingOptions() {
  const {encoding} = openFile.form;
  return [...encoding ? [['--encoding', encoding]] : [], ...optionsOf(FIELDS, choices.settings)];
}

// A title is null if the run has none.
export function setRuns(titles) {
  runCount = titles.length;
  const menu = one('#run');
  const optionOf = (title, i) =>
    element('option', {value: i + 1}, title ? `${i + 1}. ${title}` : fill(words.numberedRun, i + 1));
  rebuild(menu, titles, () => [...titles.map(optionOf), element('option', {value: ALL_RUNS}, words.allRuns)]);
  menu.hidden = runCount < 2;
  menu.value = chosenRun();
}

// The options that the server was started with are taken once, so that the user may then change them.
function takeStartingWords() {
  const given = choices.startingWords ?? [], settings = choices.settings = choices.settings ?? {};
  if (JSON.stringify(given) === (choices.takenWords ?? '[]') || !choices.startingWords) return;
  choices.takenWords = JSON.stringify(given);
  const valuesOf = option => optionValues(given, option);
  Object.assign(settings, {data: valuesOf('--data').map(file => [file]),
                           scenarios: valuesOf('--changes').map(file => [file]),
                           dataEncoding: valuesOf('--data-encoding')[0],
                           moreOptions: valuesOf('--dialect').map(dialect => `--dialect ${dialect}`)[0]});
  keepChoices();
}

// The summary says how many settings are in force, since they act while it is closed.
function showCount() {
  const count = optionsOf(FIELDS, choices.settings).length;
  one('#settings summary').textContent = words.settings + (count ? ` (${count})` : '');
}

function changed() {
  keepChoices();
  showCount();
  announce('settings');
}

export function setUpSettings() {
  one('#run').onchange = ({target}) => {
    choices.run = Number(target.value);
    changed();
  };
  listen('opened', () => {
    takeStartingWords();
    setRuns([null]);
    one('#settings .fields')?.remove();
    one('#settings').append(buildFields(FIELDS, choices.settings, changed));
    showCount();
  });
}
