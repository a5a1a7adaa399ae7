import type { Chat } from './chat.ts';
import type { Observation } from './diagnosis.ts';
import type { Finding } from './finding-rule.ts';
import type { Host } from './host.ts';
import type { Perhaps } from './perhaps.ts';

/** Every event: what it carries, and what a subscriber may answer. Events stay within one process. */
export interface Events {
  'chat.opened': { payload: { chat: Chat }; result: undefined };
  /** `/compare` has looked at the host. */
  'host.observed': { payload: { observation: Observation; chat: Chat }; result: undefined };
  /** From an open chat's monitor, or else from aicd's. */
  'monitor.changed': { payload: LevelChange & { chat?: Chat }; result: undefined };
  'incident.proposed': { payload: IncidentProposal; result: { incidentId: string } };
  /** The fault behind an earlier proposal is over. */
  'fault.ended': { payload: { key: string; source: string; summary: string }; result: { incidentId: string } };
  /** Something to keep with an incident: the one named, else the chat's, else the last updated. */
  'evidence.offered': {
    payload: Evidence & { incident?: string; chat?: Chat };
    result: { incidentId: string; evidenceId: string };
  };
}

export type Level = 'normal' | 'warn' | 'crit';

export interface LevelChange {
  /** Such as `memory`, or `disk:/var`. */
  resource: string;
  from: Level;
  to: Level;
  /** One line, naming the top process where there is one. */
  message: string;
}

export interface Evidence {
  kind: 'diagnosis' | 'timeline' | 'analysis' | 'note' | 'observability';
  title: string;
  source: string;
  body: string;
  findings?: readonly Finding[];
}

export interface IncidentProposal {
  /** The same for as long as one fault goes on, so that it gets one incident. */
  key: string;
  title: string;
  source: string;
  /** The host that it is about, if that is not this one. */
  host?: string;
  symptom?: string;
  severity?: 'sev1' | 'sev2' | 'sev3' | 'sev4';
  /** When the fault began, if that is known. */
  startedAt?: string;
  evidence: readonly Evidence[];
}

export type EventName = keyof Events;

export type EventSubscriber<Name extends EventName = EventName> = {
  [Event in Name]: {
    id: string;
    event: Event;
    /** The others still run if it throws. That is a warning, but an `AicError` goes back to a sender that got no answer. */
    handle(payload: Events[Event]['payload'], host: Host): Perhaps<Events[Event]['result']>;
  };
}[Name];
