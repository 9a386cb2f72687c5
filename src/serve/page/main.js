// Starts the page. The modules that listen for "opened" are set up in the order in which they must hear of it: the run
// comes last, since it reads the settings and the sliders.
import {setUpAnalyses} from './analyses.js';
import {defineModes} from './colouring.js';
import {setUpCompletion} from './completion.js';
import {setUpDiagram} from './diagram.js';
import {one, remember} from './dom.js';
import {setUpDownloads} from './downloads.js';
import {recoverDrafts} from './drafts.js';
import {setUpEarlierRuns} from './earlier_runs.js';
import {setUpEditor} from './editor.js';
import {setUpFileMenu, showFirstFile} from './file_menu.js';
import {setUpHelp} from './help.js';
import {setUpLiveRun} from './live_run.js';
import {guarded} from './messages.js';
import {setVocabulary} from './names.js';
import {askInTurn, workbench} from './server.js';
import {setUpSettings} from './settings.js';
import {setUpSliders} from './sliders.js';
import {setUpTabs} from './tabs.js';
import {setUpWhy} from './why.js';
import {language, translatePage, words} from './words.js';

function setUpHeader() {
  one('#language').value = language;
  one('#language').onchange = ({target}) => {
    remember(localStorage, 'language', target.value);
    location.reload();
  };
  one('#show-text').onchange = ({target}) => document.body.classList.toggle('without-text', !target.checked);
}

async function start() {
  const [answer] = await Promise.all([askInTurn({task: 'start', texts: Object.values(words)}), defineModes()]);
  Object.assign(workbench, answer);
  translatePage(answer.texts);
  setVocabulary(answer.vocabulary);
  recoverDrafts();
  // Nothing may be typed before there is a file to hold it.
  const parts = [one('header'), one('#columns')];
  for (const part of parts) Object.assign(part, {hidden: false, inert: true});
  for (const setUp of [setUpHeader, setUpTabs, setUpEditor, setUpCompletion, setUpFileMenu, setUpSettings, setUpSliders,
                       setUpEarlierRuns, setUpWhy, setUpHelp, setUpDiagram, setUpAnalyses, setUpDownloads,
                       setUpLiveRun])
    setUp();
  await showFirstFile();
  for (const part of parts) part.inert = false;
}

guarded(start)();
