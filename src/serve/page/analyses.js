// The panes of the commands that make many runs. Each has a form, and shows the command's report.
/* global setUpReport */
import {choices, keepChoices} from './choices.js';
import {button, element, listen, one} from './dom.js';
import {downloadButtons, REPORT_FORMATS} from './downloads.js';
import {buildFields, optionsOf} from './form.js';
import {JobView} from './job_view.js';
import {Failure, guarded, notify} from './messages.js';
import {areFilesUnchanged, askAboutModel, modelState} from './model.js';
import {keyOf} from './names.js';
import {payloadText} from './server.js';
import {moveSliders, sliderNamed} from './sliders.js';
import {paneWidth, showPane} from './tabs.js';
import {fill, words} from './words.js';

const FITTED_DIGITS = 8;

// A constant is first offered the range from half its value to one and a half, since 0 seldom makes sense.
function usualBounds(name) {
  const slider = sliderNamed(name.trim());
  if (!slider) return null;
  const {own, whole} = slider, ends = own ? [own / 2, own * 1.5].sort((a, b) => a - b) : [0, 1];
  const step = (ends[1] - ends[0]) / 4;
  if (whole) return [Math.floor(ends[0]) || Math.sign(own), Math.ceil(ends[1]), Math.max(1, Math.round(step))];
  return [...ends, step].map(value => Number(value.toPrecision(10)));
}

const CONSTANT = {label: 'constant', list: 'constants'};
const BOUNDS = [CONSTANT, {label: 'low', numeric: true}, {label: 'high', numeric: true}];
const joinRange = (name, ...numbers) => `${name}=${numbers.filter(Boolean).join(':')}`;
const FREE = {option: '--free', label: 'free', parts: BOUNDS, join: joinRange,
              prefill: name => usualBounds(name)?.slice(0, 2)};
const RUNS = {option: '--runs', label: 'replications', numeric: true};
const MORE = {label: 'moreOptions', more: true};

const FORMS = {
  study: [
    {option: '--vary', label: 'vary', parts: [...BOUNDS, {label: 'step', numeric: true}], join: joinRange,
     prefill: usualBounds},
    RUNS, {option: '--quantiles', label: 'quantiles'}, {option: '--final', label: 'finalOnly', flag: true}, MORE],
  fit: [
    {option: '--match', label: 'match', join: (name, file, title) => `${name}=${file}${title && `:${title}`}`,
     parts: [{label: 'variable', list: 'variables'}, {label: 'file', list: 'data-files'},
             {label: 'column', optional: true}]},
    FREE,
    {option: '--errors', label: 'errors',
     choices: () => [['', words.absolute], ['relative', words.relative], ['poisson', words.poisson]]}, MORE],
  optimise: [
    {option: '--minimise', label: 'minimise', list: 'variables'},
    {option: '--maximise', label: 'maximise', list: 'variables'},
    {...FREE, parts: [...BOUNDS, {label: 'step', numeric: true, optional: true}],
     prefill: name => usualBounds(name)?.slice(0, sliderNamed(name.trim()).whole ? 3 : 2)},
    {option: '--where', label: 'where', parts: [{label: 'where'}]}, RUNS, MORE],
  sensitivity: [
    {option: '--of', label: 'outcome', list: 'variables'}, {option: '--by', label: 'by'},
    {...FREE, label: 'sobol'}, MORE],
  loops: [{option: '--over-time', label: 'overTime', flag: true}, MORE],
};

// A slider gives way to a study that varies or draws the same constant.
function stateFor(options) {
  const state = modelState(), nameIn = ([, value = '']) => keyOf(value.replace(/=[^=]*$/, ''));
  const varied = options.filter(([option]) => ['--vary', '--draw'].includes(option)).map(nameIn);
  return {...state, files: null,
          settings: state.settings.filter(setting => setting[0] !== '--set' || !varied.includes(nameIn(setting)))};
}

class AnalysisPane {
  constructor(command) {
    this.command = command;
    this.job = new JobView('analysis');
    this.download = new JobView('download');
    this.fields = element('div');
    this.outdated = element('p', {className: 'remark', hidden: true}, words.outdated);
    this.result = element('div', {className: 'result'});
    const upload = command === 'fit' && button(words.upload, () => one('#file-chooser').click());
    const form = element('form', {onsubmit: event => { event.preventDefault(); this.compute(); }}, this.fields,
      element('div', {className: 'row'}, element('button', {className: 'primary'}, words.start), upload));
    one(`#${command}`).append(form, this.job.element, this.outdated, this.result);
    listen('opened', () => this.reset());
    for (const event of ['edited', 'moved', 'settings', 'described']) listen(event, () => this.checkDate());
    this.watchFiles = guarded(() => this.checkFiles(), () => {});
    listen('files', this.watchFiles);
    addEventListener('focus', this.watchFiles);
  }

  reset() {
    choices[this.command] = choices[this.command] ?? {};
    this.fields.replaceChildren(buildFields(FORMS[this.command], choices[this.command], keepChoices));
    this.job.clear();
    this.download.clear();
    this.result.replaceChildren();
    this.checkDate();
  }

  checkDate() {
    this.outdated.hidden = !this.result.firstChild || this.key === modelState().key;
  }

  // The files that a fit compares with are not among those of the model, so they are watched here.
  async checkFiles() {
    const {answer} = this;
    if (!this.result.firstChild || await areFilesUnchanged(answer)) return true;
    if (answer === this.answer) this.key = null;
    this.checkDate();
    return false;
  }

  async compute() {
    keepChoices();
    this.result.replaceChildren();
    this.checkDate();
    let job;
    const answer = await this.job.perform(() => {
      const options = optionsOf(FORMS[this.command], choices[this.command]);
      job = {command: this.command, words: options.flat(), state: stateFor(options)};
      const {state, ...request} = job;
      return askAboutModel('analysis', {task: 'analyse', ...request, width: paneWidth()}, state);
    });
    if (answer?.payload.length) this.show(answer, job);
  }

  // A download makes the same job again, with the text and the sliders that it had, so it has the numbers that are
  // shown.
  show(answer, job) {
    const view = element('div', {className: 'view', innerHTML: payloadText(answer)});
    const sameJob = async () => {
      if (!await this.checkFiles()) throw new Failure(words.filesChanged);
      return {...job, suffix: this.command};
    };
    Object.assign(this, {answer, key: job.state.key});
    this.download.clear();
    this.result.append(downloadButtons(REPORT_FORMATS, this.download, sameJob), this.download.element, view);
    if (answer.json) this.result.prepend(this.valuesButton(JSON.parse(answer.json).runs[0].rows));
    setUpReport(view);
    this.checkDate();
    this.watchFiles();
    this.job.element.scrollIntoView();
  }

  // The rows start with the free constants, and a search has its objective after them. Its values are not rounded,
  // since they may lie on the very edge of a condition.
  valuesButton(rows) {
    const values = this.command === 'optimise' ? rows.slice(0, -1)
      : rows.map(([name, value]) => [name, Number(value.toPrecision(FITTED_DIGITS))]);
    return button(words.useValues, () => {
      const wasCurrent = this.key === modelState().key, missing = moveSliders(values);
      if (wasCurrent) this.key = modelState().key;
      this.checkDate();
      notify(missing.length ? fill(words.noSlider, missing.join(', ')) : '');
      showPane('graphs');
      one('#graphs-tab').focus();
    }, {name: 'use-values', className: 'primary'});
  }
}

export function setUpAnalyses() {
  for (const command of Object.keys(FORMS)) new AnalysisPane(command);
}
