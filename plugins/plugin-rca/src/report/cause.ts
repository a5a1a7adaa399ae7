import { findingsIn, type CitedFinding } from '../incident/milestones.ts';
import type { Hypothesis } from '../store/records.ts';
import { beginningOf } from '../timeline/incident-range.ts';
import type { CitedEntry } from '../timeline/read-timeline.ts';
import { byTime, timeBetween } from '../times.ts';
import { headline, oneLine, sentence } from '../words.ts';
import { openingOf } from './impact.ts';
import { idsOf, type Case, type Claim } from './post-mortem.ts';

const MAX_CHANGES = 5;
const MAX_FINDINGS = 5;
const MAX_OF_ONE_RULE = 2;

/** Says no more than is known: a person's confirmation, else the best supported hypothesis, else a rule's finding. */
export function probableCause(found: Case): Claim[] {
  const confirmed = found.hypotheses.filter(({ status }) => status === 'confirmed');
  if (confirmed.length > 0) return confirmed.map((one) => claimOf(found, one, 'The confirmed cause: '));
  const best = bestSupported(found);
  if (best) return [claimOf(found, best, 'The cause is not confirmed. The best supported hypothesis: ')];
  const [finding] = findingsIn(found.evidence);
  if (finding) {
    const diagnosis = finding.host ? `The diagnosis of ${oneLine(finding.host)}` : 'The diagnosis';
    const text = `The cause is not confirmed. ${diagnosis} ranked this first: ${sentence(oneLine(finding.message))}`;
    return [{ text, cites: [finding.evidence] }];
  }
  return [{ text: 'No cause has been established since it was opened.', cites: idsOf(openingOf(found)) }];
}

/** A sick host has dozens, and the appendix has them all. */
export function leadingFindings({ evidence }: Case): CitedFinding[] {
  const leading: CitedFinding[] = [];
  for (const finding of findingsIn(evidence)) {
    const ofItsRule = leading.filter(({ rule_id }) => rule_id === finding.rule_id);
    if (leading.length < MAX_FINDINGS && ofItsRule.length < MAX_OF_ONE_RULE) leading.push(finding);
  }
  return leading;
}

/** What else bears on the cause. */
export function circumstances(found: Case): Claim[] {
  const isToldAlready = found.hypotheses.some(({ status }) => status === 'confirmed') || bestSupported(found);
  const findings = leadingFindings(found).slice(isToldAlready ? 0 : 1);
  const began = beginningOf(found.incident);
  return [
    ...findings.map(({ severity, message, evidence }) => ({
      label: `Finding (${severity})`,
      text: sentence(oneLine(message)),
      cites: [evidence],
    })),
    ...tellingChanges(found, began).map(({ at, title, evidence }) => ({
      label: `Change seen ${timeBetween(at, began)} earlier`,
      text: sentence(headline(title)),
      cites: evidence ? [evidence] : [],
    })),
  ];
}

/** Those to something that a finding names, then the latest. One snapshot's changes are ranked, and keep their order. */
function tellingChanges(found: Case, began: string): CitedEntry[] {
  const named = new Set(leadingFindings(found).flatMap(({ subject, message }) => namesIn(`${subject} ${message}`)));
  const weightOf = ({ title }: CitedEntry): number => {
    const subject = /^\S+ (.+?): /.exec(title)?.[1];
    return Number(subject !== undefined && namesIn(subject).every((name) => named.has(name)));
  };
  return found.entries
    .filter(({ kind, at }) => kind === 'change' && Date.parse(at) <= Date.parse(began))
    .sort((a, b) => weightOf(b) - weightOf(a) || byTime(b, a))
    .slice(0, MAX_CHANGES)
    .sort(byTime);
}

function namesIn(text: string): string[] {
  return text.split(/[\s(),]+/).map((word) => word.replace(/[.:]$/, ''));
}

export function hypothesisClaims(found: Case): Claim[] {
  return found.hypotheses.map((one) => ({ ...claimOf(found, one, ''), label: `${one.id}, ${one.status}` }));
}

function bestSupported({ hypotheses }: Case): Hypothesis | undefined {
  return hypotheses
    .filter(({ status, support, refute }) => status !== 'rejected' && support > refute)
    .sort((a, b) => b.support - b.refute - (a.support - a.refute))[0];
}

function claimOf({ evidence }: Case, hypothesis: Hypothesis, opening: string): Claim {
  const { id, text, status, supported_by, refuted_by } = hypothesis;
  const linked = ['refuted', 'rejected'].includes(status) && opening === '' ? refuted_by : supported_by;
  // The Rust tool links nothing, but its evidence of a decision names the hypothesis.
  const cited = evidence.filter((item) =>
    linked
      ? linked.includes(item.id)
      : item.kind === 'lifecycle' && `${item.title} ${item.body}`.split(/\W+/).includes(id),
  );
  const caveat = cited.length === 0 ? ' No evidence is linked to it.' : '';
  return { text: `${opening}${sentence(oneLine(text))}${caveat}`, cites: idsOf(...cited) };
}
