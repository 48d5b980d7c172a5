import { newSqliteStore } from '../cluster/stores';
import { followingContract } from './following-contract';

describe('on SQLite', () => followingContract(newSqliteStore));
