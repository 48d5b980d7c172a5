import { ParamsSeal } from '../../src/scheduler/runs/params-seal';

const sealOf = (...tokens: string[]) => new ParamsSeal(() => tokens);
const params = { year: 2026, auth: { password: 'correct horse' } };

test('secret parameters are stored masked, and open only with the admin token', async () => {
  const stored = await sealOf('first').seal(params);
  expect(stored.params).toEqual({ year: 2026, auth: '[redacted]' });
  expect(JSON.stringify(stored)).not.toContain('horse');
  expect(await sealOf('newer', 'first').open(stored)).toEqual(params);
  await expect(sealOf('another').open(stored)).rejects.toThrow('the same FRESHET_ADMIN_TOKEN');
});

test('other parameters need no key', async () => {
  expect(await sealOf().seal({ year: 2026 })).toEqual({
    params: { year: 2026 },
    sealedParams: null,
  });
});
