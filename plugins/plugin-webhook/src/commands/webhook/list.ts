import type { Host } from '@aic/plugin-sdk';
import { AicCommand } from '@aic/plugin-sdk/command';
import { Flags } from '@oclif/core';
import { restored, type WebhookEvent } from '../../events/event.ts';
import { readEvents } from '../../events/read-log.ts';
import { renderList } from '../../render-list.ts';

const DEFAULT_ROWS = 20;

interface Listing {
  host: Host;
  events: WebhookEvent[];
  limit: number | undefined;
}

export class WebhookListCommand extends AicCommand<Listing> {
  static override summary = 'List the alerts that arrived, each with its outcome, bundle and incident.';
  static override flags = {
    limit: Flags.integer({
      description: `How many of the newest to show: rows (${DEFAULT_ROWS} unless given), or with --json events (all).`,
      helpValue: 'N',
      min: 0,
    }),
  };

  protected async execute(): Promise<Listing> {
    const { flags } = await this.parse(WebhookListCommand);
    const host = await this.host();
    return { host, events: readEvents(host), limit: flags.limit };
  }

  protected override toDocument({ host, events, limit = Infinity }: Listing): WebhookEvent[] {
    return restored(host, events.slice(Math.max(0, events.length - limit)));
  }

  protected render({ host, events, limit = DEFAULT_ROWS }: Listing): void {
    this.log(renderList(host, events, limit));
  }
}
