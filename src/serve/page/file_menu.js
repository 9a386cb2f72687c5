// The ways to get a file into the editor or the store: a new model, the list of files, the samples and uploads.
import {confirmWith, showDialog} from './dialogs.js';
import {announce, button, element, fillList, listen, offerDownload, one, remember, symbolButton} from './dom.js';
import {dropDraft, listDrafts} from './drafts.js';
import {editor} from './editor.js';
import {Failure, guarded, notify, showFailure} from './messages.js';
import {followOutsideChanges, lastName, openFile, save, saveAs, showDraft, showLatest, showNew,
  showOwnLast, showSaved, startingChoices, startingEncoding, takenNames} from './open_file.js';
import {askInTurn, tooLargeText, workbench} from './server.js';
import {settingOptions} from './settings.js';
import {extensionOf, freeName, isClassroom, isData, isModel, isScenario, isWorkbook, listFiles, SPELLINGS, stemOf,
  store} from './store.js';
import {decodeFile, isUtf8, toUtf8} from './text_file.js';
import {fill, language, words} from './words.js';

const MAX_NAMES_TOLD = 5;

// The local storage has under this key what the teacher's model was like when it was last copied.
const HANDOUT = 'handout';
const handoutKey = stamp => JSON.stringify([stamp, workbench.model, workbench.words]);

// A file that is replaced is kept under another name.
async function addFile(name, bytes) {
  while (await store().write(name, bytes, null) === null) {
    const old = await store().read(name);
    const backup = freeName(`${stemOf(name)}.bak${extensionOf(name)}`, (await store().list()).names);
    await confirmWith(fill(words.replaceFile, name, backup), words.replace);
    if (await store().write(backup, old.bytes, null) !== null && await store().write(name, bytes, old.version) !== null)
      return;
  }
}

// One file that fails or is declined does not stop the others. Returns the names of those that were added.
async function addFiles(files) {
  const added = [], failures = [];
  for (const {name, bytes} of files)
    await guarded(async () => { await addFile(name, await bytes()); added.push(name); },
                  messages => failures.push(...messages))();
  showFailure(failures);
  announce('files');
  return added;
}

function tellAdded(names) {
  const more = names.length > MAX_NAMES_TOLD ? `, … (${names.length})` : '';
  if (names.length) notify(fill(words.added, names.slice(0, MAX_NAMES_TOLD).join(', ') + more));
}

// A text has no zeros, unless it is in UTF-16 and starts with the mark of that.
async function readUpload(file) {
  if (file.size > workbench.requestBytes) throw new Failure(`${file.name}: ${tooLargeText()}`);
  const bytes = new Uint8Array(await file.arrayBuffer().catch(() => {
    throw new Failure(fill(words.unreadable, file.name));
  }));
  if (!isWorkbook(file.name) && bytes.includes(0) && bytes[0] + bytes[1] !== 0xff + 0xfe)
    throw new Failure(fill(words.binary, file.name));
  return bytes;
}

// Tells whether the models that come with some data, or else the open one, would read those in UTF-8.
async function isReadAsUtf8(models) {
  if (!models.length) return !settingOptions().some(([option]) => option.endsWith('encoding'));
  const contents = await Promise.all(models.map(file => readUpload(file).catch(() => new Uint8Array())));
  return contents.every(isUtf8);
}

// A folder brings only its models and data, and no hidden file. Data that come without a model go beside the open one.
async function upload(chosen) {
  one('dialog.files')?.close();
  const isWanted = name => !/(^|\/)\./.test(name) && (extensionOf(name) in SPELLINGS || !isModel(name));
  const hasModel = chosen.some(file => isModel(file.name));
  const beside = hasModel ? '' : openFile.name.replace(/[^/]*$/, '');
  const needsUtf8 = !chosen[0]?.webkitRelativePath && await isReadAsUtf8(chosen.filter(file => isModel(file.name)));
  const read = async file => needsUtf8 && !isWorkbook(file.name) ? toUtf8(file.name, await readUpload(file))
    : readUpload(file);
  const added = await addFiles(chosen.filter(file => !file.webkitRelativePath || isWanted(file.webkitRelativePath))
    .map(file => ({name: beside + (file.webkitRelativePath || file.name), bytes: () => read(file)})));
  const models = added.filter(isModel);
  if (models.length === 1) await showSaved(models[0]);
  else if (models.length) await chooseFile();
  tellAdded(added);
}

// The model becomes a draft under a free name. The files that it reads have to be saved, under their own names.
// With `keepsOwnFiles` those that are there already stay as they are.
async function showSample(request, keepsOwnFiles = false) {
  const {files, payload, stamp} = await askInTurn({task: 'sample', ...request});
  let end = 0;
  const [model, ...others] = files.map(({name, size}) => ({name, bytes: payload.subarray(end, end += size)}));
  const encoding = request.handout ? startingEncoding() : null;
  const {text, form} = await decodeFile(model.name, model.bytes, encoding);
  const own = keepsOwnFiles ? (await store().list()).names : [];
  const added = await addFiles(others.filter(({name}) => !own.includes(name))
    .map(({name, bytes}) => ({name, bytes: () => bytes})));
  showNew(freeName(model.name, await takenNames()), text, form, request.handout ? startingChoices() : {});
  if (request.handout) remember(localStorage, HANDOUT, handoutKey(stamp));
  tellAdded(added);
}

async function showEmpty() {
  showNew(freeName('model.imt', await takenNames()), '');
  editor.focus();
}

// An entry has a name, perhaps a detail, the function that opens it, and perhaps more buttons.
function groupOf(title, entries, close) {
  const item = ({name, detail, open, extras = []}) => element('li', {},
    button([name, detail && element('small', {}, ` ${detail}`)], guarded(() => { close(); return open(); }),
           {className: 'entry'}), extras);
  return entries.length > 0 && element('section', {}, element('h3', {}, title), element('ul', {}, entries.map(item)));
}

function removeButton(question, remove) {
  return symbolButton('×', words.remove, guarded(async ({target}) => {
    await confirmWith(question, words.remove);
    await remove();
    target.closest('dialog').querySelector('input').focus();
    target.closest('li').remove();
  }));
}

function draftEntry(draft) {
  const discard = async () => {
    if (draft.id === openFile.id) await (openFile.savedText === null ? showEmpty() : showSaved(draft.name));
    dropDraft(draft.id);
  };
  return {name: draft.name, detail: new Date(draft.time).toLocaleString(language),
          open: () => draft.id === openFile.id || showDraft(draft.id),
          extras: [removeButton(fill(words.discard, draft.name), discard)]};
}

function fileEntry(name) {
  const download = guarded(async () => offerDownload(name, (await store().read(name)).bytes));
  const remove = async () => {
    await store().remove(name);
    await followOutsideChanges();
    announce('files');
  };
  return {name, open: () => showSaved(name),
          extras: [symbolButton('↓', words.download, download),
                   isClassroom() && removeButton(fill(words.removeFile, name), remove)].filter(Boolean)};
}

async function chooseFile() {
  const {names, cut} = await listFiles(), drafts = await listDrafts();
  if (one('dialog[open]')) return;
  names.sort((a, b) => isModel(b) - isModel(a) || a.localeCompare(b, language, {numeric: true}));
  const close = () => dialog.close();
  const filter = element('input', {type: 'search', placeholder: words.findFile, 'aria-label': words.findFile});
  const handouts = isClassroom() && workbench.model ? [workbench.model] : [];
  const dialog = showDialog(words.openFile,
    element('div', {className: 'row'}, filter,
      button(words.upload, () => { close(); one('#file-chooser').click(); }),
      button(words.uploadFolder, () => { close(); one('#folder-chooser').click(); }), button(words.close, close)),
    groupOf(words.handout, handouts.map(name => ({name, open: () => showSample({handout: true})})), close),
    groupOf(words.drafts, drafts.map(draftEntry), close),
    groupOf(isClassroom() ? words.browserFiles : fill(words.folderFiles, workbench.folder),
            names.map(fileEntry), close),
    cut && element('p', {className: 'note'}, words.listCut),
    groupOf(words.examples,
            workbench.examples.map(([name, detail]) => ({name, detail, open: () => showSample({name})})), close));
  dialog.className = 'files';
  filter.oninput = () => {
    for (const entry of dialog.querySelectorAll('.entry'))
      entry.parentNode.hidden = !entry.textContent.toUpperCase().includes(filter.value.toUpperCase());
  };
}

async function listDataFiles() {
  const {names} = await store().list();
  fillList('data-files', names.filter(isData).sort());
  fillList('scenarios', names.filter(isScenario).sort());
}

async function isHandoutNew() {
  const {stamp} = await askInTurn({task: 'sample', handout: true, brief: true});
  return localStorage.getItem(HANDOUT) !== handoutKey(stamp);
}

// A reload stays with its own file. A new tab starts with the teacher's model if this browser has not had it yet.
async function showUsualFile() {
  const hasHandout = isClassroom() && workbench.model !== null;
  if (await showOwnLast()) {
    if (hasHandout && await isHandoutNew()) notify(words.newHandout);
    return;
  }
  if (hasHandout && await isHandoutNew()) return showSample({handout: true});
  const name = hasHandout ? lastName() : workbench.model ?? lastName();
  if (name && await showLatest(name)) return;
  const example = language === 'en' ? 'epidemic.imt' : 'warehouse.imt';
  await showSample(hasHandout ? {handout: true} : {name: example}, true);
}

// Whatever goes wrong, the editor gets a file.
export async function showFirstFile() {
  await guarded(showUsualFile)();
  if (openFile.id === null) showNew('model.imt', '');
  await guarded(listDataFiles)();
}

function listenToKeys(event) {
  // In a Cyrillic layout the place of the key counts.
  const letter = /^[ -~]$/.test(event.key) ? event.key : event.code?.replace('Key', '');
  const action = {S: event.shiftKey ? saveAs : save, O: chooseFile}[letter?.toUpperCase()];
  if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  if (!one('dialog[open]')) guarded(() => action())();
}

export function setUpFileMenu() {
  one('#new').onclick = guarded(showEmpty);
  one('#open').onclick = guarded(chooseFile);
  one('#save').onclick = guarded(save);
  one('#save-as').onclick = guarded(() => saveAs());
  one('#upload').onclick = () => one('#file-chooser').click();
  for (const chooser of [one('#file-chooser'), one('#folder-chooser')])
    chooser.onchange = guarded(() => {
      const chosen = [...chooser.files];
      chooser.value = '';
      return upload(chosen);
    });
  addEventListener('keydown', listenToKeys);
  addEventListener('dragover', event => { if (event.dataTransfer.types.includes('Files')) event.preventDefault(); });
  addEventListener('drop', event => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    if (!one('dialog:not(.files)')) guarded(upload)([...event.dataTransfer.files]);
  }, true);
  addEventListener('focus', guarded(async () => { await followOutsideChanges(); await listDataFiles(); }, () => {}));
  listen('files', guarded(listDataFiles));
}
