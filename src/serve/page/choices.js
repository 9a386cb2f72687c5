// What the user has chosen for each file, such as its sliders and its forms. It is kept across a reload.
import {remember} from './dom.js';
import {workbench} from './server.js';

const storageKey = name => `choices ${JSON.stringify([workbench.folder, name])}`;

// These are the choices for the open file. Each module keeps its own under one key.
export const choices = {};
let owner = null;

export const choicesOf = name => JSON.parse(localStorage.getItem(storageKey(name))) ?? {};

export const keepChoices = () => remember(localStorage, storageKey(owner), JSON.stringify(choices));

// Makes these the choices for the file of that name, which is now the open one.
export function useChoices(name, values) {
  const copy = {...values};
  for (const key of Object.keys(choices)) delete choices[key];
  Object.assign(choices, copy);
  owner = name;
  keepChoices();
}
