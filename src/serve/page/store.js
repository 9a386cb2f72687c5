// The user's saved files: in the served folder for one person, and in the browser in a classroom. Both stores have:
//   list()                       the names, and whether the list is `cut`
//   read(name)                   the `bytes` and the `version`, or null if there is no such file
//   write(name, bytes, version)  the new version, or null if the file exists with other bytes at another version
//   attachments(names)           those of the files that a job must carry
//   attachmentsFor(text)         the same, for the files that a model with this text and these options may read
import {resultOf, transact} from './database.js';
import {Failure} from './messages.js';
import {askInTurn, randomNumber, workbench} from './server.js';
import {fill, words} from './words.js';

const folderStore = {
  list: () => askInTurn({task: 'list'}),
  async read(name) {
    const {version, payload} = await askInTurn({task: 'open', name});
    return version ? {version, bytes: payload} : null;
  },
  write: async (name, bytes, version) => (await askInTurn({task: 'save', name, version}, [bytes])).version ?? null,
  attachments: async () => [],
  attachmentsFor: async () => [],
};

const areEqual = (a, b) => a.length === b.length && a.every((byte, i) => byte === b[i]);

// The server refuses the same names, and one that it refused would spoil every job.
function checkName(name, others) {
  const parts = name.split('/'), size = text => new Blob([text]).size;
  const isBad = parts.length > 16 || size(name) > 1024 ||
    parts.some(part => /^$|^\.|\p{Cc}/u.test(part) || size(part) > 255);
  if (isBad || others.some(other => other.startsWith(`${name}/`) || name.startsWith(`${other}/`)))
    throw new Failure(fill(words.badName, name));
  if (others.length >= workbench.fileCount && !others.includes(name))
    throw new Failure(fill(words.manyFiles, workbench.fileCount));
}

// A store of up to so many bytes is sent whole.
const SMALL_STORE = 2 ** 18;

// Returns the files whose names occur in the text, or in a model among those files. An include may lack its extension,
// and Vensim may break a name between lines. Only the Latin parts of a name count within an included file, whose
// encoding is not known here.
function namedFiles(files, text, isIncluded = false) {
  const plain = each => (isIncluded ? each.replace(/[^ -~]/g, '') : each.normalize()).toUpperCase();
  const searched = plain(text.replace(/\\\r?\n\s*/g, ''));
  const named = files.filter(({name}) => searched.includes(plain(stemOf(name.split('/').pop()))));
  const texts = named.filter(({name}) => !isWorkbook(name) && (isModel(name) || extensionOf(name) === '.txt'))
    .map(({bytes}) => new TextDecoder().decode(bytes));
  const rest = files.filter(file => !named.includes(file));
  return texts.length ? [...named, ...namedFiles(rest, texts.join('\n'), true)] : named;
}

const browserStore = {
  list: async () => ({names: await transact('files', 'readonly', files => resultOf(files.getAllKeys()))}),
  read: async name => await transact('files', 'readonly', files => resultOf(files.get(name))) ?? null,
  async write(name, bytes, version) {
    checkName(name, (await this.list()).names);
    return transact('files', 'readwrite', async files => {
      const present = await resultOf(files.get(name));
      if (present && areEqual(present.bytes, bytes)) return present.version;
      if (present && present.version !== version) return null;
      // A part of a larger array would be stored with the whole of that.
      const file = {name, bytes: bytes.slice(), version: randomNumber()};
      files.put(file);
      return file.version;
    });
  },
  remove: name => transact('files', 'readwrite', files => files.delete(name)),
  attachments: async names => names.length === 0 ? [] : transact('files', 'readonly', async files =>
    (await Promise.all(names.map(name => resultOf(files.get(name))))).filter(Boolean)),
  async attachmentsFor(text) {
    const all = await transact('files', 'readonly', files => resultOf(files.getAll()));
    return all.reduce((sum, file) => sum + file.bytes.length, 0) <= SMALL_STORE ? all : namedFiles(all, text);
  },
};

export const isClassroom = () => workbench.folder === null;
export const store = () => isClassroom() ? browserStore : folderStore;

// The drafts and the examples can be offered even while the server does not answer.
export const listFiles = () => store().list().catch(error => {
  if (!(error instanceof Failure)) throw error;
  return {names: []};
});

export const extensionOf = name => name.match(/\.[^./]*$/)?.[0].toLowerCase() ?? '';
export const stemOf = name => name.slice(0, name.length - extensionOf(name).length);

// This gives the spelling of a model by its extension.
export const SPELLINGS = {'.imt': 'imitak', '.dyn': 'dynamo', '.dynamo': 'dynamo', '.mdl': 'vensim', '.xmile': 'xml',
                          '.stmx': 'xml', '.itmx': 'xml', '.xml': 'xml'};

export const isWorkbook = name => ['.xlsx', '.xlsm', '.xls'].includes(extensionOf(name));
export const isScenario = name => extensionOf(name) === '.cin';
export const isData = name => name !== workbench.model &&
  (isWorkbook(name) || ['.csv', '.tsv', '.tab', '.dat', '.txt'].includes(extensionOf(name)));
export const isModel = name => !isData(name) && !isScenario(name);

// Returns the name itself if it is not taken, and otherwise one such as "shop-2.imt".
export function freeName(name, taken) {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${stemOf(name)}-${number}${extensionOf(name)}`;
  return free;
}
