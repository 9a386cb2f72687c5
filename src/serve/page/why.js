// Shows what :why says of a variable at a time. Each name in the answer leads to its own, and the answer follows the
// sliders.
import {button, listen, one, readNumber} from './dom.js';
import {guarded} from './messages.js';
import {askAboutModel, modelState} from './model.js';
import {findVariables} from './names.js';
import {cancel} from './server.js';
import {ALL_RUNS, chosenRun} from './settings.js';
import {words} from './words.js';

const form = one('#why form'), output = one('#why pre'), {variable: nameField, time: timeField} = form.elements;

// This is the last question, or null while the answer is closed. Its time stays for a question that names none.
let question = null;

// Returns the number of the run whose section of a view holds the element.
export function runOfSection(inner) {
  const section = inner.closest('section');
  return chosenRun() === ALL_RUNS ? [...section.parentNode.children].indexOf(section) + 1 : chosenRun();
}

function show(pieces) {
  output.hidden = form.querySelector('[type=reset]').hidden = !pieces;
  output.replaceChildren(...pieces ?? []);
}

// The name of an array of the subject's shape leads to the same element, unless its subscripts are plain numbers.
function linked(text, subject) {
  const pieces = [];
  let done = 0;
  const found = findVariables(text), shape = findVariables(subject)[0]?.variable.shape;
  const own = subject.match(/\([^()]*\)$/)?.[0] ?? '';
  for (const {start, end, variable, subscripts} of found) {
    const name = variable.typed + (subscripts || (variable.shape && variable.shape === shape ? own : ''));
    const follow = () => { output.focus(); askWhy({name}); };
    pieces.push(text.slice(done, start), button(text.slice(start, end), follow, {className: 'link'}));
    done = end;
  }
  return [...pieces, text.slice(done)];
}

// An answer that only follows a slider leaves alone what the user is typing.
const answerQuestion = guarded(async isNew => {
  const {name, time, run} = question, state = modelState(chosenRun() === ALL_RUNS ? run ?? 1 : chosenRun());
  const answer = await askAboutModel('why', {task: 'why', name, time: time ?? -Number.MAX_VALUE}, state);
  if (isNew || !form.contains(document.activeElement)) {
    nameField.value = answer.name ?? name;
    timeField.value = answer.time === undefined ? '' : Number(answer.time.toPrecision(12));
  }
  // Comments that were aligned far to the right would wrap here, and an error's place in the command says nothing.
  const text = [answer.text, ...answer.messages.map(message => message.text)].join('\n').replace(/ {3,}#/g, '  #')
    .replace(/^:\w+:\d+:\d+: /gm, '');
  show(linked(text.trimEnd(), answer.name ?? ''));
}, messages => show(messages.map(message => message.text)));

export function askWhy(parts) {
  question = {...question, ...parts};
  answerQuestion(true);
}

function close() {
  cancel('why');
  question = null;
  show(null);
}

function askAboutCell({target}) {
  const cell = target.closest('td');
  if (!cell?.cellIndex || !getSelection().isCollapsed) return;
  const heading = cell.closest('table').rows[0].cells[cell.cellIndex];
  askWhy({name: heading.firstChild.textContent, time: Number(cell.parentNode.cells[0].textContent),
          run: runOfSection(cell)});
}

export function setUpWhy() {
  form.onsubmit = event => {
    event.preventDefault();
    const time = timeField.value.trim() ? readNumber(timeField.value) : null;
    if (Number.isNaN(time)) show([words.notNumber]);
    else askWhy({name: nameField.value.trim(), time});
  };
  form.onreset = close;
  one('#table').addEventListener('click', askAboutCell);
  listen('ran', () => { if (question) answerQuestion(false); });
  listen('opened', () => form.reset());
}
