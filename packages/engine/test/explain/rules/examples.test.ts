import { coreErrorRules } from '@aic/engine/explain/core-error-rules';
import { tryErrorRule } from '@aic/engine/testing/try-examples';
import { checkout } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const rules = await coreErrorRules({});

describe('the core error rules', () => {
  it('have distinct ids of the form family.what-went-wrong', () => {
    const ids = rules.map(({ id }) => id);
    expect([...new Set(ids)]).to.eql(ids);
    for (const id of ids) expect(id).to.match(/^[a-z]+\.[a-z-]+$/);
  });

  it('are loaded for each program that they are for, and for no other', async () => {
    for (const rule of rules)
      for (const program of rule.programs ?? []) expect(await coreErrorRules({ programs: [program] })).to.include(rule);
    expect((await coreErrorRules({ programs: ['ls'] })).filter(({ programs }) => programs)).to.eql([]);
  });

  for (const rule of rules) {
    it(`${rule.id} answers its examples and not their look-alikes`, async () => {
      expect(await tryErrorRule(checkout, rule)).to.eql([]);
    });
  }
});
