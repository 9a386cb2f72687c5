// A draft is a text that has not been saved, with the name, the version and the form of the file that it came from. It
// is stored at each change. Only one tab writes to a draft's id, so two tabs never undo each other's edits.
import {resultOf, transact} from './database.js';
import {guarded} from './messages.js';
import {randomNumber, workbench} from './server.js';

// The database cannot be waited for while a page closes, so what is still on its way is left in the local storage,
// which can. The next page to start takes it from there.
const RESCUE = 'rescued draft ';

// A sample that nobody has edited is kept only for a reload, and is removed after so many milliseconds.
const UNTOUCHED_LIFE = 24 * 60 * 60 * 1000;

// This maps an id to the latest state of that draft which is not stored yet. A null state removes the draft. One that
// the database refuses stays here, and is tried again at the next write.
const unwritten = new Map();
let writing = Promise.resolve(), isQueued = false;

// A tab tells the others of each draft that it takes, so that one which still has it open can store it again.
export const takings = new BroadcastChannel('taken drafts');

export const isUntouched = draft => draft.text === draft.firstText;

const writeOne = guarded(async (id, draft) => {
  await transact('drafts', 'readwrite', drafts => draft ? drafts.put(draft) : drafts.delete(id));
  if (unwritten.get(id) !== draft) return;
  unwritten.delete(id);
  localStorage.removeItem(RESCUE + id);
});

async function writeAll() {
  isQueued = false;
  for (const [id, draft] of [...unwritten]) await writeOne(id, draft);
}

function write(id, draft) {
  unwritten.set(id, draft);
  if (!isQueued) writing = writing.then(writeAll);
  isQueued = true;
}

export const keepDraft = draft => write(draft.id, {...draft, folder: workbench.folder, time: Date.now()});
export const dropDraft = id => write(id, null);

async function allDrafts() {
  await writing;
  const stored = await transact('drafts', 'readonly', drafts => resultOf(drafts.getAll()));
  return [...stored.filter(draft => !unwritten.has(draft.id)), ...unwritten.values()].filter(Boolean);
}

// Returns the edited drafts for this folder or classroom, the latest first.
export async function listDrafts() {
  const all = await allDrafts();
  for (const draft of all) if (isUntouched(draft) && Date.now() - draft.time > UNTOUCHED_LIFE) dropDraft(draft.id);
  return all.filter(draft => draft.folder === workbench.folder && !isUntouched(draft)).sort((a, b) => b.time - a.time);
}

// Returns the draft under a new id, or null if it is gone. The old id is given up only once the new one is stored.
export async function takeDraft(id) {
  const draft = (await allDrafts()).find(each => each.id === id);
  if (!draft) return null;
  const taken = {...draft, id: randomNumber()};
  write(taken.id, taken);
  await writing;
  if (unwritten.has(taken.id)) {
    unwritten.delete(taken.id);
    return draft;
  }
  dropDraft(id);
  await writing;
  takings.postMessage(id);
  return taken;
}

export function recoverDrafts() {
  for (const key of Object.keys(localStorage).filter(each => each.startsWith(RESCUE)))
    write(key.slice(RESCUE.length), JSON.parse(localStorage.getItem(key)));
}

// If the local storage has no room either, the browser asks whether to leave.
function rescue(event) {
  try {
    for (const [id, draft] of unwritten) localStorage.setItem(RESCUE + id, JSON.stringify(draft));
  } catch (error) {
    event.preventDefault();
  }
}

addEventListener('beforeunload', rescue);
addEventListener('pagehide', rescue);
