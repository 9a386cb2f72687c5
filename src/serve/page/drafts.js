// A draft is a text that has not been saved, with the name, the version and the form of the file that it came from. It
// is stored at each change. Only one tab writes to a draft's id, so two tabs never undo each other's edits.
import {resultOf, transact} from './database.js';
import {Failure, showFailure} from './messages.js';
import {randomNumber, workbench} from './server.js';

// The database cannot be waited for while a page closes, so a draft that is still on its way is left in the local
// storage, which can. The next page to start moves it.
const RESCUE = 'rescued draft ';

// This maps an id to the latest state of that draft which is not stored yet. A null state removes the draft.
const unwritten = new Map();
let writing = null;

async function writeAll() {
  while (unwritten.size) {
    const [id, draft] = unwritten.entries().next().value;
    await transact('drafts', 'readwrite', drafts => draft ? drafts.put(draft) : drafts.delete(id));
    if (unwritten.get(id) === draft) unwritten.delete(id);
  }
}

function write(id, draft) {
  unwritten.set(id, draft);
  writing = writing ?? writeAll().catch(error => {
    if (!(error instanceof Failure)) throw error;
    showFailure(error.messages);
  }).finally(() => { writing = null; });
}

export const keepDraft = draft => write(draft.id, {...draft, folder: workbench.folder, time: Date.now()});
export const dropDraft = id => write(id, null);

// Returns the drafts for this folder or classroom, the latest first.
export async function listDrafts() {
  await writing;
  const all = await transact('drafts', 'readonly', drafts => resultOf(drafts.getAll()));
  return all.filter(draft => draft.folder === workbench.folder).sort((a, b) => b.time - a.time);
}

// Returns the draft under a new id, or null if it is gone. A tab that still has the old id stores it again at its next
// edit.
export async function takeDraft(id) {
  await writing;
  return transact('drafts', 'readwrite', async drafts => {
    const draft = await resultOf(drafts.get(id));
    if (!draft) return null;
    const taken = {...draft, id: randomNumber()};
    drafts.delete(id);
    drafts.put(taken);
    return taken;
  });
}

export async function recoverDrafts() {
  for (const key of Object.keys(localStorage).filter(each => each.startsWith(RESCUE))) {
    const rescued = JSON.parse(localStorage.getItem(key));
    await transact('drafts', 'readwrite', async drafts => {
      if (rescued && !((await resultOf(drafts.get(rescued.id)))?.time > rescued.time)) drafts.put(rescued);
    });
    localStorage.removeItem(key);
  }
}

function rescue(event) {
  try {
    for (const [id, draft] of unwritten) if (draft) localStorage.setItem(RESCUE + id, JSON.stringify(draft));
  } catch (error) {
    event.preventDefault();
  }
}

addEventListener('beforeunload', rescue);
addEventListener('pagehide', rescue);
