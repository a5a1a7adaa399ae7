export type Source = 'alertmanager' | 'grafana' | 'pagerduty' | 'generic';

/** An alert from any sender. Its texts are bounded and free of escapes, and are not yet redacted. */
export interface Alert {
  source: Source;
  status: 'firing' | 'resolved';
  name: string;
  /** The same on resolving, and on firing again. */
  fingerprint: string;
  labels: Record<string, string>;
  summary?: string;
  severity?: string;
  /** As the alert names it. With none, the alert is about this host. */
  host?: string;
  /** `host` was read from the name or the summary, for want of a label. */
  isHostGuessed?: true;
  /** Tells one firing from the next. */
  startsAt?: string;
  /** The sender's own page about it. */
  url?: string;
}
