// The pane of downloads, and the rows of buttons that other panes have too.
import {button, element, listen, offerDownload, one, rebuild} from './dom.js';
import {editor} from './editor.js';
import {JobView} from './job_view.js';
import {askAboutModel, description, modelState} from './model.js';
import {openFile} from './open_file.js';
import {ALL_RUNS} from './settings.js';
import {isClassroom, isModel, stemOf} from './store.js';
import {encodeFile} from './text_file.js';
import {words} from './words.js';

export const REPORT_FORMATS = ['html', 'xlsx', 'csv', 'json', 'txt', 'svg', 'png', 'pdf'];
export const DIAGRAM_FORMATS = ['svg', 'png', 'pdf', 'dot'];

// `jobOf(format)` gives, or promises, the `command`, its `words`, and the `state` of the model. The file is named
// after the model and the `suffix`.
export function downloadButtons(formats, view, jobOf) {
  const download = format => view.perform(async () => {
    const {state, suffix, ...request} = await jobOf(format);
    const name = `${stemOf(state.name.split('/').pop())}${suffix ? `-${suffix}` : ''}.${format}`;
    const answer = await askAboutModel('download', {task: 'download', name, ...request}, state);
    if (answer.name) offerDownload(answer.name, answer.payload);
    return answer;
  });
  return element('div', {className: 'row formats'}, formats.map(format =>
    button(`.${format}`, () => download(format), {name: format, 'aria-label': `${words.download} .${format}`})));
}

const group = (title, ...children) => element('section', {'aria-label': title}, element('h3', {}, title), children);

// The text can always be taken away, in UTF-8 if its own encoding lacks a character or the server is gone.
function modelButton(view) {
  return button(openFile.name.split('/').pop(), () => view.perform(async () => {
    const {name, form} = openFile, text = editor.getValue(), bytes = await encodeFile(text, form).catch(() => null);
    offerDownload(name, bytes ?? await encodeFile(text, {...form, encoding: null}));
    return {messages: bytes ? [] : [{severity: 'note', text: words.inUtf8}]};
  }), {name: 'model'});
}

function exportsControl(view) {
  if (isClassroom()) return element('p', {className: 'note'}, words.noExports);
  const write = () => view.perform(() => askAboutModel('download', {task: 'export'}));
  return button(words.writeExports, write, {name: 'export'});
}

// Our own spellings keep every run, and XMILE holds one.
function groupsOf(view) {
  const offer = (title, formats, job) =>
    group(title, downloadButtons(formats, view, format => ({state: modelState(), ...job(format)})));
  const own = group(words.modelFile, modelButton(view));
  if (!isModel(openFile.name)) return [own];
  return [offer(words.runReport, REPORT_FORMATS, () => ({command: 'run'})), own,
    offer(words.converted, ['imt', 'dyn', 'xmile'],
          format => ({command: 'convert', state: format === 'xmile' ? modelState() : modelState(ALL_RUNS)})),
    offer(words.diagram, DIAGRAM_FORMATS, () => ({command: 'diagram', suffix: 'diagram'})),
    description.aggregates &&
      offer(words.matrices, ['txt', 'csv', 'json'], () => ({command: 'scheme', suffix: 'scheme'})),
    description.scheme && offer(words.trace, ['csv'], () => ({command: 'run', suffix: 'trace', trace: true})),
    description.exports && group('XLWRITE', exportsControl(view))];
}

export function setUpDownloads() {
  const view = new JobView('download'), groups = element('div');
  one('#download').append(view.element, groups);
  const show = () => rebuild(groups, [openFile.name, description.aggregates, description.scheme, description.exports],
                             () => groupsOf(view).filter(Boolean));
  for (const event of ['opened', 'described', 'files']) listen(event, () => { if (openFile.id) show(); });
  listen('opened', () => view.clear());
}
