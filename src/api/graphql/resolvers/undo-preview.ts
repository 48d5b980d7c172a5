import { Ctx, Query, Resolver } from 'type-graphql';
import type { UndoPreview } from '../../../scheduler/undo-preview';
import { requireRole } from '../../auth';
import { RunId } from '../arguments';
import type { Context } from '../context';
import { readId } from '../paging';
import { UndoPreviewType } from '../types/change';

@Resolver()
export class UndoPreviewResolver {
  @Query(() => UndoPreviewType, {
    description: 'What undoing a run would do. It changes nothing. Needs an admin.',
  })
  undoPreview(@Ctx() { caller, scheduler }: Context, @RunId() id: string): Promise<UndoPreview> {
    requireRole(caller, 'admin');
    return scheduler.previewUndo(readId(id) ?? 0);
  }
}
