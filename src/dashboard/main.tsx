import { render } from 'preact';
import { App } from './app';
import { keepPlaces } from './lib/place';
import { ignoreRepeatedPresses } from './lib/presses';

const app = document.getElementById('app')!;
app.replaceChildren();
keepPlaces();
ignoreRepeatedPresses();
render(<App />, app);
