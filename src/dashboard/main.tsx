import { render } from 'preact';
import { App } from './app';
import { keepFocus } from './lib/focus';
import { keepPlaces } from './lib/place';
import { ignoreRepeatedPresses } from './lib/presses';

const app = document.getElementById('app')!;
app.replaceChildren();
keepPlaces();
keepFocus(app);
ignoreRepeatedPresses();
render(<App />, app);
