import { join } from 'node:path';
import type { Host } from '@aic/plugin-sdk';
import { useSecret } from '../audit/use-secret.ts';
import { parseDuration, parseTime } from '../config/durations.ts';
import { pluginSettings } from '../config/plugin-settings.ts';
import { isOn } from '../config/switches.ts';
import { splitKey, valueAt } from '../config/toml-keys.ts';
import { patternOf } from '../digest/patterns.ts';
import type { HttpGate } from '../effects/http/http-gate.ts';
import type { Services } from '../registry/services.ts';
import { emitEvent } from './emit-event.ts';
import { mergeTimeline } from './merge-timeline.ts';
import { pluginStore } from './plugin-store.ts';
import { pluginTimers } from './plugin-timers.ts';

export function createHost(services: Services): Host {
  const { redactor } = services;
  let gate: Promise<HttpGate> | undefined;
  const aicCommand = [process.execPath, join(services.paths.install, 'bin/aic.cjs')] as const;
  const host: Host = {
    cwd: services.cwd,
    aicCommand,
    store: pluginStore(services),
    timers: pluginTimers(services, aicCommand),
    toolPins: {
      findChanged: async (tools) => (await import('../tools/tool-pins.ts')).findChangedTools(services, tools),
      accept: async (tool) => (await import('../tools/tool-pins.ts')).acceptTool(services, tool),
    },
    log: { warn: services.warn, debug: services.debug },

    config: (key) => valueAt(services.config, splitKey(key)),
    settings: (section) => pluginSettings(services, section),
    isOn: (variable) => isOn(services.env, variable),
    secret: (reference) => useSecret(services, reference, 'plugin'),
    parseDuration,
    parseTime: (text) => parseTime(text),

    async redact(text) {
      await redactor.loadStoredSecrets();
      const redacted = redactor.redact(text);
      await redactor.saveAliases();
      return redacted;
    },
    forTerminal: (text) => redactor.restore(redactor.hideSecrets(text)),
    patternOf,
    audit: (kind, data) => services.audit.tryRecord(kind, data),

    async diagnose(request) {
      const { reportOf, runDiagnosis } = await import('../diagnostics/run-diagnosis.ts');
      if (request?.host === undefined) return reportOf(await runDiagnosis(services, request));
      const { runRemoteDiagnosis } = await import('../diagnostics/remote/diagnose-remote.ts');
      return reportOf(await runRemoteDiagnosis(services, host, request));
    },
    observe: async (options) => (await import('../diagnostics/observe.ts')).observe(services, options),
    judge: async (facts, about) =>
      (await import('../diagnostics/report/judge.ts')).judgeFacts(services, facts, {
        ...about,
        symptom: '',
        topics: [],
      }),
    compare: async (...looks) =>
      (await import('../diagnostics/compare/compare-looks.ts')).compareLooks(services, ...looks),

    async exec(argv, { timeoutMs, maxBytes, signal } = {}) {
      const { runFixed } = await import('../effects/run-fixed.ts');
      // The Host does not know whose it is, so no plugin's grant counts here.
      const { needsGrant, ...result } = await runFixed(services, argv, {
        timeoutMs,
        maxBytes,
        signal,
        plugin: '(host)',
      });
      return needsGrant ? { ...result, stderr: 'The policy does not class this command as safe.' } : result;
    },
    async http(endpoint, request) {
      gate ??= import('../effects/http/http-gate.ts').then(({ HttpGate }) => new HttpGate(services));
      return (await gate).request(endpoint, request);
    },
    openTools: async (names) => (await import('./open-tools.ts')).openTools(services, host, names),
    askModel: async (question) => (await import('./ask-once.ts')).askOnce(services, question),
    recentCommands: services.recentCommands,
    timeline: (range, kinds) => mergeTimeline(services, host, range, kinds),
    emit: (event, payload) => emitEvent(services, host, event, payload),
  };
  return host;
}
