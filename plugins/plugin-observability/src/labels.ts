import type { Host } from '@aic/plugin-sdk';

export type Labels = Record<string, string>;

/** `name{label="value"}`, which can be pasted into a query. */
export function selector({ __name__: name = '', ...labels }: Labels): string {
  const pairs = Object.entries(labels).map(([label, value]) => `${label}=${JSON.stringify(value)}`);
  return name && pairs.length === 0 ? name : `${name}{${pairs.join(', ')}}`;
}

/** Those with one value in every set. */
export function commonLabels([first = {}, ...others]: readonly Labels[]): Labels {
  return Object.fromEntries(
    Object.entries(first).filter(([label, value]) => others.every((labels) => labels[label] === value)),
  );
}

export function without(labels: Labels, left: Labels): Labels {
  return Object.fromEntries(Object.entries(labels).filter(([label]) => !Object.hasOwn(left, label)));
}

/** Without escapes and secrets. A value is judged beside its name, which may be what marks it as a secret. */
export function presentableLabels(host: Host, labels: Labels): Labels {
  // Nearly all are harmless, which one look shows unless JSON has escaped something.
  const whole = JSON.stringify(labels);
  if (!whole.includes('\\') && host.forTerminal(whole) === whole) return labels;
  return Object.fromEntries(
    Object.entries(labels).map(([label, value]) => {
      const name = host.forTerminal(label);
      const pair = host.forTerminal(JSON.stringify({ [name]: value }));
      const hidden = /\[REDACTED:\w+\]/.exec(pair)?.[0];
      const alone = host.forTerminal(value);
      return [name, hidden && !alone.includes(hidden) ? hidden : alone];
    }),
  );
}
