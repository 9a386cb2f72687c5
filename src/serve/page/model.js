// Makes the jobs that work on the model in the editor.
import {editor} from './editor.js';
import {Cancellation} from './messages.js';
import {openFile} from './open_file.js';
import {ask} from './server.js';
import {runOption, settingOptions} from './settings.js';
import {movedValues} from './sliders.js';
import {store} from './store.js';

// This is the last answer of the task "check", with the `text` that was checked.
export const description = {};

// Returns all that decides the results, as it is now. Two states give the same results if their keys are the same.
// `files` are those that the model reads, or null if that is not known.
export function modelState(run) {
  const sets = movedValues().map(([name, value]) => ['--set', `${name}=${value}`]);
  const settings = [...settingOptions(), ...runOption(run), ...sets], text = editor.getValue();
  return {name: openFile.name, text, settings, files: description.text === text && description.files || null,
          key: JSON.stringify([settings, text, description.stamp])};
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
