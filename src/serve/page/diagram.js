// The pane of the diagram, which is drawn only while it is shown. A click on a variable asks why.
/* global setUpReport */
import {choices, keepChoices} from './choices.js';
import {debounced, element, listen, one} from './dom.js';
import {DIAGRAM_FORMATS, downloadButtons} from './downloads.js';
import {buildFields, optionsOf} from './form.js';
import {JobView} from './job_view.js';
import {askAboutModel, description, modelState} from './model.js';
import {keyOf, variables} from './names.js';
import {payloadText} from './server.js';
import {shownPane} from './tabs.js';
import {askWhy} from './why.js';

const REDRAW_PAUSE = 300;

const FIELDS = [{option: '--causal', label: 'causal', flag: true},
                {option: '--around', label: 'around', list: 'variables'}];

const pane = one('#diagram'), picture = element('div', {className: 'view live'});
let job, drawnKey = null;

const ownWords = () => optionsOf(FIELDS, choices.diagram).flat();

function show(html) {
  picture.innerHTML = html;
  setUpReport(picture);
}

async function draw() {
  if (shownPane !== 'diagram' || !description.canRun) return;
  const state = modelState(), key = JSON.stringify([state.key, ownWords()]);
  if (key === drawnKey && picture.firstChild) return;
  drawnKey = key;
  // The editor has the warnings already.
  const answer = await job.perform(async () => {
    const whole = await askAboutModel('diagram', {task: 'diagram', words: ownWords()}, state);
    return whole.payload.length ? {...whole, messages: []} : whole;
  });
  if (key === drawnKey) show(answer ? payloadText(answer) : '');
}

// A node has its name in bold, unless it is a constant, whose name comes before its value.
function askAboutNode(event) {
  const texts = [...event.target.closest('.node')?.querySelectorAll('text') ?? []];
  const bold = texts.filter(text => text.getAttribute('font-weight') === 'bold').map(text => text.textContent);
  const name = (bold.join(' ') || texts[0]?.textContent || '').split(' = ')[0].trim();
  const variable = variables.get(keyOf(name)) ?? variables.get(keyOf(name.replace(/\(.*/, '')));
  if (!variable) return;
  event.stopPropagation();
  askWhy({name: variable.typed});
}

export function setUpDiagram() {
  const download = new JobView('download'), fields = element('div');
  job = new JobView('diagram');
  pane.append(fields, job.element, picture, downloadButtons(DIAGRAM_FORMATS, download, () =>
    ({command: 'diagram', suffix: 'diagram', words: ownWords(), state: modelState()})), download.element);
  picture.addEventListener('click', askAboutNode, true);
  listen('tab', draw);
  listen('ran', debounced(draw, REDRAW_PAUSE));
  listen('opened', () => {
    job.clear();
    drawnKey = null;
    choices.diagram = choices.diagram ?? {};
    fields.replaceChildren(buildFields(FIELDS, choices.diagram, () => { keepChoices(); draw(); }));
  });
}
