/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- winston declares its transports as interfaces. */
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { within } from '@aic/engine/config/deadlines';
import { systemReason } from '@aic/engine/config/system-error';
import type { Services } from '@aic/engine/registry/services';
import { makePrivateFolder } from '@aic/engine/store/private-files';
import type { LogLevel } from '@aic/plugin-sdk';
import winston from 'winston';
import DailyRotateFile from 'winston-daily-rotate-file';

const LEVELS = { error: 0, warn: 1, info: 2, debug: 3, trace: 4 };
const LOG_NAME = /^aicd\.\d{4}-\d\d-\d\d\.log$/;
const DAYS_KEPT = 7;
const FLUSH_SECS = 2;

/** Redacted JSON lines, in a file a day and on stderr. A file that cannot be written does not stop the daemon. */
export class DaemonLog {
  readonly #services: Services;
  readonly #logger: winston.Logger;
  #file: winston.transport | undefined;

  constructor(services: Services) {
    this.#services = services;
    const wanted = services.env.AIC_LOG?.trim().toLowerCase() || 'info';
    this.#logger = winston.createLogger({
      levels: LEVELS,
      level: Object.hasOwn(LEVELS, wanted) ? wanted : 'info',
      format: winston.format.json({ deterministic: false }),
      transports: [new winston.transports.Stream({ stream: process.stderr })],
    });
    this.#logger.on('error', (error) => this.#giveUpFile(error));
    try {
      this.#file = dailyFile(services.paths.state);
      this.#logger.add(this.#file);
    } catch (error) {
      this.#giveUpFile(error);
    }
    if (this.#logger.level !== wanted) this.write('warn', `AIC_LOG must be one of ${Object.keys(LEVELS).join(', ')}`);
  }

  write(level: LogLevel, message: string, fields: Record<string, unknown> = {}): void {
    if (!this.#logger.isLevelEnabled(level)) return;
    const redacted = this.#services.redactor.redactJson({ ...fields, message });
    this.#logger.log(Object.assign({ timestamp: new Date().toISOString(), level }, redacted, { level }));
  }

  async close(): Promise<void> {
    const file = this.#file;
    if (!file) return;
    const flushed = new Promise((resolve) => file.once('finish', resolve));
    this.#logger.remove(file);
    await within(FLUSH_SECS, flushed).catch(() => undefined);
  }

  #giveUpFile(error: unknown): void {
    if (this.#file) this.#logger.remove(this.#file);
    this.#file = undefined;
    this.write('warn', `The log in ${this.#services.paths.state} cannot be written: ${systemReason(error)}`);
  }
}

function dailyFile(folder: string): DailyRotateFile {
  makePrivateFolder(folder);
  const options = { flags: 'a', mode: 0o600 };
  const file = new DailyRotateFile({ dirname: folder, filename: 'aicd.%DATE%.log', utc: true, options });
  // The transport's own `maxFiles` forgets its files when its index is lost, and then keeps them for ever.
  return file.on('new', (current: string) => {
    const logs = readdirSync(folder).filter((name) => LOG_NAME.test(name) && !current.endsWith(name));
    for (const name of logs.sort().slice(0, 1 - DAYS_KEPT)) rmSync(join(folder, name), { force: true });
  });
}
