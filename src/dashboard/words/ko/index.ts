import { jobPage } from './job-page';
import { pages } from './pages';
import { review } from './review';
import { terms } from './terms';

export const ko = { ...terms, ...jobPage, ...pages, review };
