import { join } from 'node:path';
import { temporaryFolder } from '../../support/files';
import { typedContract } from './contract';

typedContract(() => `sqlite:${join(temporaryFolder(), 'data.db')}`, 50);
