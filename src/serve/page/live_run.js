// Keeps the messages, the sliders and the results in step with the text. An edit is followed by a check and a run, and
// a move of a slider by a run. It announces "described" after a check, and "ran" after a run.
/* global setUpReport, hideTip */
import {choices, keepChoices} from './choices.js';
import {announce, button, debounced, element, listen, one} from './dom.js';
import {earlierExtents, setPresentRun} from './earlier_runs.js';
import {editor, markMessages} from './editor.js';
import {LiveGraph} from './live_graph.js';
import {Cancellation, Failure, guarded, hasErrors, notify, showMessages} from './messages.js';
import {areFilesUnchanged, askAboutModel, description, modelState} from './model.js';
import {setVariables} from './names.js';
import {openFile, replaceText} from './open_file.js';
import {cancel, payloadText} from './server.js';
import {ALL_RUNS, chosenRun, runOption, setRuns, settingOptions} from './settings.js';
import {followComputed, givenValues, movedValues, setSliders} from './sliders.js';
import {isModel} from './store.js';
import {offerPane, paneWidth, shownPane} from './tabs.js';
import {fill, words} from './words.js';

// These are in milliseconds. A move waits for the run before it, so that a drag shows something, but only for so long.
const TYPING_PAUSE = 200, MAX_WAIT = 700, SLOW_RUN = 300;

// Two separate graphs stand side by side in a pane of this width.
const TWO_COLUMNS = 760, COLUMN_GAP = 12;

let needsCheck = true, hasPutValues = false, checkMessages = [], drawn = {width: 0, hasRows: false};

// This is the work in progress, or null. It has `isOvertaken` once a later move waits for it.
let work = null;

function showState(...children) {
  one('#run-state').replaceChildren(...children);
}

// While the text is hidden, so is its list of messages, and the errors are shown over the results.
function showAllMessages(messages) {
  const distinct = [...new Map(messages.map(message => [JSON.stringify(message), message])).values()];
  const errors = element('ul', {className: 'messages'});
  showMessages(one('#messages'), distinct);
  markMessages(distinct);
  showMessages(errors, distinct.filter(message => message.severity === 'error'));
  showState(errors);
}

function markStale(isStale) {
  one('#results').classList.toggle('stale', isStale);
}

function clearResults(note) {
  for (const view of document.querySelectorAll('.live')) view.replaceChildren();
  markStale(false);
  showAllMessages([]);
  showState(element('p', {className: 'note'}, note));
}

async function check() {
  const state = {...modelState(), settings: settingOptions(), files: null}, chosen = choices.run || 1;
  const answer = await askAboutModel('run', {task: 'check', chosen}, state);
  if (editor.getValue() !== state.text) throw new Cancellation();
  needsCheck = false;
  checkMessages = answer.messages;
  if (answer.runs) setRuns(answer.runs);
  const canRun = chosenRun() === ALL_RUNS ? answer.compile : Boolean(answer.sliders);
  Object.assign(description, answer, {canRun, text: state.text});
  if (answer.sliders) {
    setVariables(answer.variables);
    setSliders(answer.sliders, chosen !== (description.slidersRun ?? chosen));
    description.slidersRun = chosen;
    offerPane('summary', answer.scheme);
  }
  showAllMessages(checkMessages);
  announce('described');
}

function explainIfEmpty(view, note) {
  if (!view.querySelector('figure, table, .remark')) view.append(element('p', {className: 'note'}, note));
}

// The curve that was picked out in a figure stays so.
function showView(html, state, values) {
  const parsed = element('template', {innerHTML: html}).content, graphsView = one('#graphs .view');
  const picked = [...graphsView.querySelectorAll('figure')].map(figure => figure.querySelector('select')?.value);
  hideTip();
  const graphs = [...parsed.children].flatMap(pane => {
    const view = one(`#${pane.dataset.pane} .view`), scrolled = view.querySelector('.scroll');
    const {scrollLeft, scrollTop} = scrolled ?? {};
    view.replaceChildren(...pane.children);
    if (scrolled) view.querySelector('.scroll')?.scrollTo(scrollLeft, scrollTop);
    return setUpReport(view, LiveGraph);
  });
  setPresentRun(chosenRun() === ALL_RUNS ? null : state, values, graphs);
  for (const graph of graphs) graph.drawEarlier();
  graphsView.querySelectorAll('figure').forEach((figure, i) => {
    const menu = figure.querySelector('select');
    const place = [...menu?.options ?? []].findIndex(option => option.value === picked[i]);
    if (place > 0) Object.assign(menu, {selectedIndex: place}).dispatchEvent(new Event('change'));
  });
  explainIfEmpty(graphsView, words.noGraphs);
  if (drawn.hasRows) explainIfEmpty(one('#table .view'), words.noRows);
}

async function run() {
  const state = modelState(), width = paneWidth(), rows = shownPane === 'table', separate = one('#separate').checked;
  const values = givenValues(), isPaired = separate && width >= TWO_COLUMNS;
  const answer = await askAboutModel('run', {task: 'run', rows, separate, earlier: earlierExtents(),
                                             width: isPaired ? Math.floor((width - COLUMN_GAP) / 2) : width}, state);
  if (editor.getValue() !== state.text) throw new Cancellation();
  drawn = {width, hasRows: rows};
  showAllMessages([...checkMessages, ...answer.messages]);
  markStale(!answer.payload.length);
  if (!answer.payload.length) return;
  one('#graphs').classList.toggle('paired', isPaired);
  followComputed(answer.values ?? []);
  showView(payloadText(answer), state, values);
  announce('ran');
}

async function bringUpToDate() {
  if (!isModel(openFile.name)) return clearResults(words.isData);
  if (!editor.getValue().trim()) {
    setSliders([]);
    return clearResults(words.emptyModel);
  }
  if (needsCheck) await check();
  if (description.canRun) return run();
  markStale(true);
  showAllMessages(checkMessages);
  if (one('.live > *')) one('#run-state').prepend(element('p', {className: 'remark'}, words.hasErrors));
}

// A failure is no message about the text, so it is shown over the results.
function showRunFailure(messages) {
  markStale(true);
  showState(...messages.map(message => element('p', {className: 'remark'}, message.text)));
}

function stop() {
  endWork();
  cancel('run');
  showRunFailure([{text: words.stopped}]);
  one('[role=tab][aria-selected=true]').focus();
}

function endWork() {
  for (const timer of work?.timers ?? []) clearTimeout(timer);
  work = null;
}

async function refresh() {
  endWork();
  cancel('run');
  const showSlow = () => {
    markStale(true);
    showState(element('p', {}, `${words.working} `, button(words.stop, stop)));
  };
  const own = work = {started: performance.now(), timers: [setTimeout(showSlow, SLOW_RUN)]};
  await guarded(bringUpToDate, showRunFailure)();
  if (work !== own) return;
  endWork();
  if (own.isOvertaken) refresh();
}

function refreshInTurn() {
  if (!work) return refresh();
  if (!work.isOvertaken) work.timers.push(setTimeout(refresh, work.started + MAX_WAIT - performance.now()));
  work.isOvertaken = true;
}

function recheck() {
  needsCheck = true;
  refresh();
}

// A model with errors may have been waiting for a file that was not there.
async function followFiles() {
  if (hasErrors(checkMessages) || !await areFilesUnchanged(description)) recheck();
}

async function putValues() {
  const state = {...modelState(), settings: [...settingOptions(), ...runOption()]};
  const answer = await askAboutModel('edit', {task: 'put values', values: movedValues()}, state);
  if (answer.text === undefined) throw new Failure(answer.messages);
  if (editor.getValue() !== state.text) return;
  if (answer.text !== state.text) replaceText(answer.text);
  hasPutValues = true;
  recheck();
}

// The check has forgotten the moves whose values are in the text now.
function tellOfValuesLeft() {
  const left = movedValues().map(([name]) => name);
  if (hasPutValues)
    notify(left.length ? fill(words.notPut, left.join(', ')) : description.runs?.length > 1 ? words.sharedValues : '');
  hasPutValues = false;
}

export function setUpLiveRun() {
  const refreshSoon = debounced(refresh, TYPING_PAUSE);
  listen('edited', () => {
    needsCheck = true;
    refreshSoon();
  });
  listen('opened', () => {
    for (const key of Object.keys(description)) delete description[key];
    setVariables([]);
    offerPane('summary', false);
    one('#separate').checked = Boolean(choices.separate);
    clearResults('');
    recheck();
  });
  for (const event of ['settings', 'files']) listen(event, () => { if (openFile.id) recheck(); });
  addEventListener('focus', guarded(followFiles, () => {}));
  for (const event of ['moved', 'earlier']) listen(event, refreshInTurn);
  listen('tab', () => { if (shownPane === 'table' && !drawn.hasRows) refreshInTurn(); });
  one('#separate').onchange = ({target}) => {
    choices.separate = target.checked;
    keepChoices();
    refresh();
  };
  listen('described', tellOfValuesLeft);
  one('#put-values').onclick = guarded(putValues);
  const redraw = debounced(() => { if (drawn.width && drawn.width !== paneWidth()) refreshInTurn(); }, TYPING_PAUSE);
  new ResizeObserver(redraw).observe(one('#panes'));
}
