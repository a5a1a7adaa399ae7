import type { Host } from './host.ts';

/** Facts about other hosts, for `aic diagnose --host` and `--fleet`. The finding rules judge them as they do this host's. */
export interface FactSource {
  id: string;
  /**
   * The host that was asked for, or the whole fleet. None if it does not know that host; undefined if the user has not
   * set it up. It throws an `AicError` if it cannot tell.
   */
  gather(request: FactRequest, host: Host): Promise<RemoteHost[] | undefined>;
}

export interface FactRequest {
  /** Absent when every host is wanted. */
  host?: HostName;
  /** Events older than this are not news. */
  sinceSecs: number;
  signal?: AbortSignal;
}

/** A host as a user or an alert names it. It may be a stranger's text. */
export interface HostName {
  /** As it was given: a name or an address, perhaps with a port, or a URL. */
  given: string;
  /** How well another such text names the same host: 3 exactly, 2 but for a port, 1 but for a domain, 0 not at all. */
  likeness(other: string): number;
}

export interface RemoteHost {
  name: string;
  /** Where its facts came from, as the user knows it: a backend's name. */
  source: string;
  readings: Reading[];
}

/** What stands in for one probe. `id` is one of aic's probes, whose type the facts must have, or a new one. */
export type Reading =
  | {
      id: string;
      facts: unknown;
      /** The facts in words. The probe's own description unless given. */
      lines?: string[];
      /** A part that could not be seen. */
      missed?: string;
    }
  | { id: string; error: string };
