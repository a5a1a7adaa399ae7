import { coreErrorRules } from '@aic/engine/explain/core-error-rules';
import { answerExample } from '@aic/test-kit/error-rule-examples';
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
    const { fires, quiet } = rule.examples;
    it(`${rule.id} answers its examples and not their look-alikes`, async () => {
      for (const example of fires) {
        const match = await answerExample(rule, example);
        expect(match?.cause, example.output)
          .to.be.a('string')
          .that.includes(example.cause ?? '');
        expect(match.fixes[0]?.command, example.output).to.equal(example.fix);
      }
      for (const change of quiet)
        expect(await answerExample(rule, { ...fires[0], ...change }), JSON.stringify(change)).to.equal(undefined);
    });
  }
});
