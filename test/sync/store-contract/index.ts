import type { NewDatabase } from './harness';
import { applicationContract } from './application';
import { auditingContract } from './auditing';
import { childrenContract } from './children';
import { childrenModelContract } from './children-model';
import { columnsContract } from './columns';
import { followersContract } from './followers';
import { holdingContract } from './holding';
import { journalContract } from './journal';
import { lifeContract } from './life-model';
import { modelContract } from './model';
import { publishingContract } from './publishing';
import { trustContract } from './trust';
import { undoContract } from './undo';
import { mirrorContract } from './mirror';
import { resumingContract } from './resuming';
import { scalingContract } from './scaling';
import { valuesContract } from './values';
import { waitingContract } from './waiting';
import { writingContract } from './writing';

/** What every data store must do alike. */
export function storeContract(newDatabase: NewDatabase) {
  describe('writing', () => writingContract(newDatabase));
  describe('values', () => valuesContract(newDatabase));
  describe('edited columns', () => columnsContract(newDatabase));
  describe('mirrors', () => mirrorContract(newDatabase));
  describe('publishing', () => publishingContract(newDatabase));
  describe('own tables', () => applicationContract(newDatabase));
  describe('auditing', () => auditingContract(newDatabase));
  describe('holding', () => holdingContract(newDatabase));
  describe('the journal', () => journalContract(newDatabase));
  describe('undoing', () => undoContract(newDatabase));
  describe('shortcuts', () => trustContract(newDatabase));
  describe('followers and cursors', () => followersContract(newDatabase));
  describe('resuming', () => resumingContract(newDatabase));
  describe('child tables', () => childrenContract(newDatabase));
  describe('many rows', () => scalingContract(newDatabase));
}

/** Long stories, and random passes against a plain model of the table. */
export function modelsContract(newDatabase: NewDatabase, seeds = [7]) {
  describe("a table's life against a model", () => lifeContract(newDatabase, seeds));
  describe('what waits', () => waitingContract(newDatabase));
  describe('against a model', () => modelContract(newDatabase));
  describe('child tables against a model', () => childrenModelContract(newDatabase));
}
