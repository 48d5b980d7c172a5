import { render } from 'preact';
import { App } from './app';
import { ignoreRepeatedPresses } from './lib/presses';

const app = document.getElementById('app')!;
app.replaceChildren();
ignoreRepeatedPresses();
render(<App />, app);
