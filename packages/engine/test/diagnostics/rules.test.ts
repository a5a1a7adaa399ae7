import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { coreFindingRules } from '@aic/engine/diagnostics/core-finding-rules';
import { coreProbes } from '@aic/engine/diagnostics/core-probes';
import { topicsOf } from '@aic/engine/diagnostics/symptom';
import { DEFAULT_THRESHOLD } from '@aic/engine/diagnostics/thresholds';
import { checkout } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const rules = coreFindingRules();
const probeIds = coreProbes().map(({ id }) => id);

describe('finding rules', () => {
  for (const rule of rules) {
    describe(rule.id, () => {
      const judge = ({ facts, symptom = '' }) => {
        expect(facts).to.include.keys(...rule.needs);
        const threshold = rule.threshold ?? DEFAULT_THRESHOLD;
        return rule.judge(facts, { threshold, symptom, topics: topicsOf(symptom), sinceSecs: 3600 });
      };

      for (const example of rule.examples.fires) {
        it(`fires: ${example.name}`, () => {
          const findings = judge(example);
          expect(findings).to.have.length(1);
          expect(findings[0].message).to.include(example.says);
          expect(findings[0].followup).to.be.a('string');
          expect(JSON.stringify(findings)).not.to.match(/undefined|NaN|Infinity/);
        });
      }
      for (const example of rule.examples.quiet) {
        it(`is quiet: ${example.name}`, () => expect(judge(example)).to.deep.equal([]));
      }
    });
  }

  it('each have examples of both kinds, and refer only to probes and rules that exist', () => {
    for (const { id, examples, needs, explains = [] } of rules) {
      expect(examples.fires, id).not.to.be.empty;
      expect(examples.quiet, id).not.to.be.empty;
      expect(probeIds, id).to.include.members(needs);
      expect(rules.map((rule) => rule.id)).to.include.members(explains);
    }
  });

  it('are all in the manual, as are the probes', () => {
    const manual = readFileSync(join(checkout, 'docs/diagnose.md'), 'utf8');
    const missing = [...rules.map(({ id }) => id), ...probeIds].filter((id) => !manual.includes(`\`${id}\``));
    expect(missing).to.deep.equal([]);
  });
});
