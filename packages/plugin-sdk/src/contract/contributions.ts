import type { ConfigSection } from './config-section.ts';
import type { EventSubscriber } from './events.ts';
import type { SlashCommand } from './slash-command.ts';
import type { TimelineSource } from './timeline-source.ts';
import type { DaemonService } from './daemon-service.ts';
import type { DataOwner } from './data-owner.ts';
import type { DoctorCheck } from './doctor-check.ts';
import type { ErrorRule } from './error-rule.ts';
import type { FactSource } from './fact-source.ts';
import type { FindingRule } from './finding-rule.ts';
import type { Probe } from './probe.ts';
import type { Tool } from './tool.ts';

/** The version of this contract. aic skips a plugin that declares a later one. */
export const API_VERSION = 1;

/** The `aic` key of a plugin's `package.json`. */
export interface PluginManifest {
  apiVersion: number;
  /** The programs that its error rules match. Without this, the rules are loaded for every failure. */
  errorRulePrograms?: string[];
}

/** The definition that each kind of contribution takes. */
export interface Contributions {
  errorRules: ErrorRule;
  tools: Tool;
  probes: Probe;
  findingRules: FindingRule;
  factSources: FactSource;
  doctorChecks: DoctorCheck;
  daemonServices: DaemonService;
  slashCommands: SlashCommand;
  timelineSources: TimelineSource;
  subscribers: EventSubscriber;
  configSections: ConfigSection;
  dataOwners: DataOwner;
}

export type ContributionKind = keyof Contributions;

/** The oclif hook behind each kind. */
export const HOOKS = {
  errorRules: 'aic:error-rules',
  tools: 'aic:tools',
  probes: 'aic:probes',
  findingRules: 'aic:finding-rules',
  factSources: 'aic:fact-sources',
  doctorChecks: 'aic:doctor-checks',
  daemonServices: 'aic:daemon-services',
  slashCommands: 'aic:slash-commands',
  timelineSources: 'aic:timeline-sources',
  subscribers: 'aic:subscribers',
  configSections: 'aic:config-sections',
  dataOwners: 'aic:data-owners',
} as const satisfies Record<ContributionKind, string>;

export interface ContributionQuery {
  /** For error rules: the programs involved in the failure. Absent when all definitions are wanted. */
  programs?: readonly string[];
}

/** Only returns definitions. aic calls them later, so a hook does no work of its own. */
export type ContributionHook<Kind extends ContributionKind> = (
  query: ContributionQuery,
) => readonly Contributions[Kind][] | Promise<readonly Contributions[Kind][]>;
