import { Type } from '@sinclair/typebox';
import { flag, named, oneOf, secret, table, text, texts } from './parts.ts';

const wholeNumber = Type.Integer({ minimum: 0 });

export const observability = table({
  backends: named(
    table({
      backend_type: oneOf('Prometheus', 'Loki', 'Elasticsearch'),
      url: text,
      auth: secret,
      username: text,
      password: secret,
      api_key: secret,
      tenant: text,
      index: text,
      time_field: text,
      headers: named(secret),
      ca_file: text,
    }),
  ),
});

export const mcp = table({
  servers: named(
    table({
      url: text,
      enabled: flag,
      auth: secret,
      headers: named(secret),
      ca_file: text,
      auto_approve: texts,
      command: text,
      args: texts,
      env: named(secret),
      cwd: text,
      startup_wait_secs: Type.Number({ minimum: 0, maximum: 60 }),
      timeout_secs: Type.Number({ exclusiveMinimum: 0, maximum: 3600 }),
    }),
  ),
});

export const aicd = table({
  webhook: table({
    enabled: flag,
    listen_addr: text,
    secret,
    rate_limit_per_min: wholeNumber,
    dedup_ttl_secs: wholeNumber,
    auto_diagnose: flag,
    open_incident: flag,
  }),
  monitor: table({ enabled: flag }),
});
