import type { FileSource } from '../../../job/sources/file';
import type { OpenSource } from '../source';
import { locate } from './locations';
import { openFile, type FileRequest } from './read-file';

export async function openFileSource(
  source: FileSource,
  request: FileRequest,
): Promise<OpenSource> {
  const located = await locate(source, request);
  if (typeof located === 'string') return openFile(located, source, request);
  const { openParts } = await import('./parts.js');
  // With no memory, no part asks for a 304, which would give none of its rows.
  return openParts(
    located,
    ({ location }, position) =>
      openFile(location, source, { ...request, position, memory: undefined }),
    request,
  );
}
