import { join } from 'node:path';
import { temporaryFolder } from '../support/files';
import { shortWayContract } from './store-contract/short-way';

shortWayContract(() => `sqlite:${join(temporaryFolder(), 'data.db')}`);
