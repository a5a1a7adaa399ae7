import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkout } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { findingRules } from '../src/hooks/finding-rules.ts';

const rules = findingRules({});

describe('Kubernetes finding rules', () => {
  for (const rule of rules) {
    for (const { name, facts, says } of rule.examples.fires) {
      it(`${rule.id} fires: ${name}`, () => {
        const findings = rule.judge(facts);
        expect(findings).to.have.length(1);
        expect(findings[0].message).to.include(says).and.include('[prod] ');
        expect(findings[0].followup).to.include('kubectl --context prod ');
        expect(JSON.stringify(findings)).not.to.match(/undefined|NaN/);
      });
    }
    for (const { name, facts } of rule.examples.quiet) {
      it(`${rule.id} is quiet: ${name}`, () => expect(rule.judge(facts)).to.deep.equal([]));
    }
  }

  it('have examples of both kinds, explain only each other, and are in the manual', () => {
    const manual = readFileSync(join(checkout, 'docs/kubernetes.md'), 'utf8');
    for (const { id, examples, explains = [] } of rules) {
      expect(examples.fires, id).not.to.be.empty;
      expect(examples.quiet, id).not.to.be.empty;
      expect(rules.map((rule) => rule.id)).to.include.members(explains);
      expect(manual).to.include(`\`${id.replace('kubernetes.', '')}\``);
    }
  });

  it('quote a context in the command that they suggest', () => {
    const [rule] = rules;
    const kubernetes = { ...rule.examples.fires[0].facts.kubernetes, context: 'my cluster; id' };
    expect(rule.judge({ kubernetes })[0].followup).to.include("--context 'my cluster; id' -n shop");
  });
});
