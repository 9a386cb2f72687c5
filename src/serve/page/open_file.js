// The file that is in the editor: how it is opened, kept as a draft and saved. It announces "opened" and "edited".
import {choices, choicesOf, keepChoices, useChoices} from './choices.js';
import {askForText, confirmWith} from './dialogs.js';
import {announce, one, remember, workQueue} from './dom.js';
import {dropDraft, isUntouched, keepDraft, listDrafts, takeDraft, takings} from './drafts.js';
import {editor, setEditorFile} from './editor.js';
import {Cancellation, Failure, notify, showFailure} from './messages.js';
import {optionValues, randomNumber, workbench} from './server.js';
import {extensionOf, freeName, isClassroom, isWorkbook, listFiles, store} from './store.js';
import {decodeFile, encodeFile, PLAIN_FORM} from './text_file.js';
import {fill, words} from './words.js';

// `version` is that of the saved file from which the text came, or null. `savedText` is null if there is no saved text
// to compare with. `firstText` is that of a new model or a sample, which is no loss until it has been edited.
// `goneText` is what `savedText` was when the file was found to be missing.
export const openFile = {id: null, name: null, version: null, form: PLAIN_FORM, savedText: null, firstText: null};

const isSaved = () => editor.getValue() === openFile.savedText;

const lastKey = () => `last ${workbench.folder}`;

function recordState() {
  const {id, name, version, form, firstText} = openFile;
  if (isSaved()) dropDraft(id);
  else keepDraft({id, name, version, form, firstText, text: editor.getValue()});
  one('#file-name').textContent = name;
  one('#unsaved').hidden = isSaved();
  document.title = `${isSaved() ? '' : '• '}${name} — imitak`;
}

// A tab comes back to its own draft after a reload, and a new tab to the file that was opened last.
function rememberPlace() {
  remember(sessionStorage, lastKey(), JSON.stringify({id: openFile.id, name: openFile.name}));
  remember(localStorage, lastKey(), openFile.name);
}

function show({text, ...file}, fileChoices) {
  if (openFile.id && editor.getValue() === openFile.firstText) dropDraft(openFile.id);
  Object.assign(openFile, {id: randomNumber(), version: null, savedText: null, firstText: null, goneText: null}, file);
  setEditorFile(openFile.name, text);
  useChoices(openFile.name, fileChoices);
  recordState();
  rememberPlace();
  notify('');
  announce('opened');
}

export function showNew(name, text, form = PLAIN_FORM, fileChoices = {}) {
  show({name, text, form, firstText: text}, fileChoices);
}

// The options that the server was started with, such as --data, are the first settings of its model. A student's
// file of the same name may be from another lesson, so in a classroom only a fresh copy gets them.
export const startingChoices = () => ({startingWords: workbench.words});
export const startingEncoding = () => optionValues(workbench.words, '--encoding')[0] ?? null;
const isServed = name => name === workbench.model && !isClassroom();

export async function showSaved(name) {
  if (isWorkbook(name)) throw new Failure(fill(words.notText, name));
  const file = await store().read(name);
  if (!file) throw new Failure(fill(words.missingFile, name));
  const known = choicesOf(name);
  const encoding = known.read?.version === file.version ? known.read.encoding
    : isServed(name) ? startingEncoding() : null;
  const {text, form} = await decodeFile(name, file.bytes, encoding);
  show({name, text, form, version: file.version, savedText: text},
       {...known, ...isServed(name) && startingChoices(),
        read: {version: file.version, encoding: form.encoding}});
}

// Returns the saved text if the draft still starts from it.
async function savedStateOf(draft) {
  try {
    const file = await store().read(draft.name);
    if (file?.version !== draft.version) return {};
    return {savedText: (await decodeFile(draft.name, file.bytes, draft.form.encoding)).text};
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return {};
  }
}

// Returns false if the draft is gone.
export async function showDraft(id) {
  const draft = await takeDraft(id);
  if (!draft) return false;
  const {name, text, form, version, firstText} = draft;
  show({id: draft.id, name, text, form, version, firstText, ...await savedStateOf(draft)},
       {...choicesOf(name), ...isServed(name) && startingChoices()});
  if (!isSaved() && !isUntouched(draft)) notify(words.restored);
  return true;
}

// Opens the latest draft of a file, or the file itself if that has been saved since. Returns false if there is neither.
export async function showLatest(name) {
  const draft = (await listDrafts()).find(each => each.name === name), file = await store().read(name);
  if (draft && (!file || file.version === draft.version) && await showDraft(draft.id)) return true;
  if (!file) return false;
  await showSaved(name);
  if (draft) notify(words.otherDraft);
  return true;
}

// Opens what this tab had before a reload. Returns false if it had nothing, or that is gone.
export async function showOwnLast() {
  const own = JSON.parse(sessionStorage.getItem(lastKey()));
  return own !== null && (await showDraft(own.id) || await showLatest(own.name));
}

export const lastName = () => localStorage.getItem(lastKey());

export async function takenNames() {
  return [...(await listFiles()).names, ...(await listDrafts()).map(draft => draft.name)];
}

// Returns the bytes and their form. If the file's own encoding lacks a character, the user may choose UTF-8.
async function encodeToSave(text, form) {
  try {
    return {bytes: await encodeFile(text, form), form};
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    await confirmWith(`${openFile.name}: ${error.messages[0].text}`, words.saveUtf8);
    return encodeToSave(text, {...form, encoding: null});
  }
}

// Returns false if the file has been changed elsewhere, or is another one.
async function write(name, version) {
  const {id} = openFile, text = editor.getValue(), {bytes, form} = await encodeToSave(text, openFile.form);
  const written = await store().write(name, bytes, version);
  if (written === null) return false;
  if (openFile.id !== id) {
    // Another file has been opened meanwhile. What was typed after the save began stays a draft.
    const draft = (await listDrafts()).find(each => each.id === id);
    if (draft && draft.text !== text) keepDraft({...draft, name, form, version: written});
    else dropDraft(id);
    return true;
  }
  const isRenamed = name !== openFile.name;
  Object.assign(openFile, {name, form, version: written, savedText: text, firstText: null});
  useChoices(name, {...choices, read: {version: written, encoding: form.encoding}});
  recordState();
  rememberPlace();
  showFailure([]);
  notify(fill(isClassroom() ? words.savedInBrowser : words.saved, name));
  if (isRenamed) setEditorFile(name);
  announce('files');
  return true;
}

export async function saveAs(question = '') {
  const {id} = openFile;
  for (let name = openFile.name; ; question = fill(words.nameTaken, name)) {
    const value = freeName(name, (await store().list()).names);
    name = await askForText(question, words.fileName, words.save, {value});
    if (openFile.id !== id) throw new Cancellation();
    if (!extensionOf(name)) name += extensionOf(openFile.name);
    if (await write(name, name === openFile.name ? openFile.version : null)) return;
  }
}

async function saveInPlace() {
  if (openFile.version === null) await saveAs();
  else if (!await write(openFile.name, openFile.version)) await saveAs(fill(words.changedElsewhere, openFile.name));
}

const saveQueue = workQueue();
let savesWaiting = 0;

// A save waits for the one before it, whose version it would otherwise take for a change made elsewhere.
export function save() {
  const {id} = openFile;
  savesWaiting++;
  return saveQueue(() => openFile.id === id && saveInPlace()).finally(() => savesWaiting--);
}

// Reads the file again if it has been changed elsewhere and not here. The change can be undone in the editor. While the
// file is gone, its text is a draft.
export async function followOutsideChanges() {
  const {id, name, version, form} = openFile, isSame = () => openFile.id === id && openFile.version === version;
  const isUnedited = () => editor.getValue() === (openFile.savedText ?? openFile.goneText);
  if (version === null || savesWaiting) return;
  const file = await store().read(name);
  if (!isSame()) return;
  if (!file && openFile.savedText !== null) {
    Object.assign(openFile, {savedText: null, goneText: openFile.savedText});
    recordState();
  }
  if (!file || !isUnedited() || file.version === version && isSaved()) return;
  const read = await decodeFile(name, file.bytes, form.encoding);
  if (!isSame() || !isUnedited()) return;
  Object.assign(openFile, {version: file.version, savedText: read.text, form: read.form});
  choices.read = {version: file.version, encoding: read.form.encoding};
  keepChoices();
  replaceText(read.text);
  notify(fill(words.reloaded, name));
}

export function replaceText(text) {
  const cursor = editor.getCursor(), {left, top} = editor.getScrollInfo();
  editor.replaceRange(text, {line: 0, ch: 0}, {line: editor.lastLine()});
  editor.setCursor(cursor);
  editor.scrollTo(left, top);
}

editor.on('changes', () => {
  recordState();
  notify('');
  announce('edited');
});

takings.onmessage = ({data}) => { if (data === openFile.id) recordState(); };
