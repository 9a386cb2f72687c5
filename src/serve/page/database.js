// What the browser keeps: the drafts, and in a classroom the files. The address of the server owns both.
import {Failure} from './messages.js';
import {fill, words} from './words.js';

// This is a promise of the connection. The browser may close that, and then it is made again.
let connection = null;

function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('imitak', 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore('files', {keyPath: 'name'});
      request.result.createObjectStore('drafts', {keyPath: 'id'});
    };
    request.onsuccess = () => resolve(Object.assign(request.result, {onclose: () => { connection = null; }}));
    request.onerror = () => reject(request.error);
  });
}

export const resultOf = request => new Promise(resolve => { request.onsuccess = () => resolve(request.result); });

// Gives `work` an object store, and returns its result once the transaction is complete. The work may wait for nothing
// but resultOf. No other tab can write between its requests.
export function transact(name, mode, work) {
  connection = connection ?? connect();
  return connection.then(database => new Promise((resolve, reject) => {
    const transaction = database.transaction(name, mode), result = work(transaction.objectStore(name));
    transaction.oncomplete = () => resolve(result);
    transaction.onabort = () => reject(transaction.error);
  })).catch(error => {
    throw new Failure(fill(words.notKept, error?.message || error?.name));
  });
}
