import { classify } from '@aic/engine/policy/classify';
import { FAMILIES } from '@aic/engine/policy/programs/catalog';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { expect } from 'chai';

describe("the rules' own examples", () => {
  const context = scratchEngine();

  for (const [family, { examples }] of Object.entries(FAMILIES)) {
    for (const [tier, text] of Object.entries(examples)) {
      it(`${family}: ${tier}`, () => {
        const lines = text.trim().split(/\s*\n\s*/);
        const wrong = lines
          .map((line) => ({ line, verdict: classify(line, context) }))
          .filter(({ line, verdict }) => line === '' || verdict.tier !== tier)
          .map(({ line, verdict }) => `${line} => ${verdict.tier}: ${verdict.reason}`);
        expect(wrong).to.deep.equal([]);
      });
    }
  }
});
