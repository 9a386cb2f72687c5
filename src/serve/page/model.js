// Makes the jobs that work on the model in the editor.
import {workQueue} from './dom.js';
import {editor} from './editor.js';
import {Cancellation} from './messages.js';
import {openFile} from './open_file.js';
import {ask} from './server.js';
import {runOption, settingOptions} from './settings.js';
import {movedValues} from './sliders.js';
import {store} from './store.js';

// This is the last answer of the task "check", with the `text` that was checked.
export const description = {};

// Returns all that decides the results, as it is now. Two states give the same results if their keys are the same;
// `baseKey` leaves out the sliders. `files` are those that the model reads, or null if that is not known.
export function modelState(run) {
  const sets = movedValues().map(([name, value]) => ['--set', `${name}=${value}`]);
  const options = [...settingOptions(), ...runOption(run)], text = editor.getValue();
  const baseKey = JSON.stringify([options, text, description.stamp]);
  return {name: openFile.name, text, settings: [...options, ...sets], baseKey, key: baseKey + JSON.stringify(sets),
          files: description.text === text && description.files || null};
}

const turns = {};

// A classroom's server has none of the user's files, so the job carries them. While they are fetched, a newer job may
// overtake this one.
export async function askAboutModel(channel, request, state = modelState()) {
  const turn = turns[channel] = {};
  const text = new TextEncoder().encode(state.text);
  const needed = state.files ? store().attachments(state.files)
    : store().attachmentsFor([state.text, ...state.settings.flat(), ...request.words ?? []].join('\n'));
  const files = (await needed).filter(file => file.name !== state.name);
  if (turns[channel] !== turn) throw new Cancellation();
  return ask(channel, {...request, model: state.name, size: text.length, settings: state.settings,
                       files: files.map(({name, bytes}) => ({name, size: bytes.length}))},
             [text, ...files.map(file => file.bytes)]);
}

const stampQueue = workQueue();

// Tells whether the files of an answer to "check" or "analyse" are still as they were then. The questions wait for each
// other, since several parts of the page ask at once.
export function areFilesUnchanged({files, stamp}) {
  if (!files?.length) return Promise.resolve(true);
  const state = {name: openFile.name, text: '', settings: [], files};
  const turn = stampQueue(() => askAboutModel('stamp', {task: 'stamp', names: files}, state));
  return turn.then(answer => answer.stamp === stamp);
}
