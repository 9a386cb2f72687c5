// The tabs of the results. It announces "tab".
import {announce, one} from './dom.js';

const tabs = [...document.querySelectorAll('[role=tab]')];
const paneOf = tab => tab.getAttribute('aria-controls');

export let shownPane = null;

export function showPane(name) {
  shownPane = name;
  for (const tab of tabs) {
    const isShown = paneOf(tab) === name;
    tab.setAttribute('aria-selected', isShown);
    tab.tabIndex = isShown ? 0 : -1;
    document.getElementById(paneOf(tab)).hidden = !isShown;
  }
  announce('tab');
}

export function offerPane(name, isOffered) {
  tabs.find(tab => paneOf(tab) === name).hidden = !isOffered;
  if (!isOffered && shownPane === name) showPane('graphs');
}

// A chart is drawn at the width that it is shown at, so that its text has its true size.
export function paneWidth() {
  const panes = one('#panes'), {paddingLeft, paddingRight} = getComputedStyle(panes);
  return Math.floor(panes.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight));
}

function move(event) {
  const offered = tabs.filter(tab => !tab.hidden), at = offered.indexOf(event.target);
  const next = {ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1}[event.key];
  if (next === undefined || event.altKey) return;
  event.preventDefault();
  const tab = offered.at(next % offered.length);
  tab.focus();
  tab.click();
}

export function setUpTabs() {
  for (const tab of tabs) {
    tab.id = `${paneOf(tab)}-tab`;
    document.getElementById(paneOf(tab)).setAttribute('aria-labelledby', tab.id);
    tab.onclick = () => showPane(paneOf(tab));
    tab.onkeydown = move;
  }
  showPane('graphs');
}
