import type { ProcessInfo } from '@aic/plugin-sdk';

/** Logins, shell tools and daemons' short-lived helpers. The kernel cuts names at 15 characters. */
const PASSING = new Set(
  `sleep timeout watch cat tee tail head grep rg sed awk mawk gawk sort uniq wc cut tr jq xargs flock less more man pager
   ps top htop ss df vi vim nvim nano sudo su login agetty getty script sshd-session sshd-auth ssh ssh-agent gpg-agent
   cron CRON crond anacron run-parts logrotate sadc pickup smtp smtpd cleanup bounce anvil showq local trivial-rewrite
   systemd-userwor (sd-pam) (udev-worker) runc journalctl systemctl mdworker mdworker_shared`.split(/\s+/),
);
const SHELL = /^-?(?:(?:ba|da|z|k|a|t?c)?sh|fish)$/;
const AIC = /(?:^|\/)(?:aic|aic-session|aic-monitor|aicd|ask-mounts|sandbox-launcher)(?:\.cjs)?$/;
/** Whatever started aic this lately was started for that: `npx`, a cron script, `nsenter`. */
const WRAPPER_SECS = 60;
const HEAVY_BYTES = 256 * 1024 ** 2;
const HEAVY_CPU_SECS = 60;

/** Whether its coming and going is the ordinary life of a host. One that takes a great deal is never that. */
export function isPassing(info: ProcessInfo): boolean {
  const { name, script, state, rss_bytes, cpu_secs, cpu_percent, started_aic, age_secs } = info;
  if (rss_bytes >= HEAVY_BYTES || (cpu_secs >= HEAVY_CPU_SECS && cpu_percent >= 50)) return false;
  if (started_aic && age_secs < WRAPPER_SECS) return true;
  if (script !== undefined) return AIC.test(script);
  // aic's daemons set their title, which takes the place of their script.
  return state === 'Z' || PASSING.has(name) || SHELL.test(name) || AIC.test(name);
}
