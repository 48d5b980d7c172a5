import { httpServer } from '../../support/http-server';
import { project } from '../../support/project';
import { startService } from '../../support/service';
import { records } from './read';

test('an OAuth2 token serves later runs while it lasts, and is never shown', async () => {
  const authority = await httpServer(({ index }) => ({
    access_token: `opaque-${index}`,
    expires_in: 86_400,
  }));
  let valid = 'opaque-0';
  const api = await httpServer(({ headers: { authorization } }, response) =>
    authorization === `Bearer ${valid}`
      ? records(2)
      : response.writeHead(403).end(`Not for ${authorization!.slice(7)}`),
  );
  const job = `import { defineJob, http, oauth2, table } from 'freshet';
    const auth = oauth2({ tokenUrl: '${authority.url}', clientId: 'me', clientSecret: 'sesame' });
    export default defineJob({ retries: 0, source: http('${api.url}', { auth }), target: table('things', { key: 'id' }) });`;
  const service = await startService(project({ things: job }));

  expect(await service.run('things')).toMatchObject({ status: 'SUCCESS' });
  expect(await service.run('things')).toMatchObject({ status: 'SUCCESS' });
  expect(authority.requests).toHaveLength(1);

  // A kept token may lack a right that a new one has.
  valid = 'opaque-1';
  expect(await service.run('things')).toMatchObject({ status: 'SUCCESS' });

  valid = 'none';
  const refused = await service.run('things');
  expect(refused).toMatchObject({
    status: 'FAILED',
    reason: expect.stringContaining('Not for [redacted]'),
  });
  expect(authority.requests).toHaveLength(3);
});
