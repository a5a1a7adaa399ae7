import { hash } from 'node:crypto';

/** One alert as Alertmanager sends it. */
export function anAlert(name = 'DiskFull', labels: Record<string, string> = {}, changes: object = {}) {
  const all = { alertname: name, severity: 'critical', ...labels };
  return {
    status: 'firing',
    labels: all,
    annotations: { summary: '/var is 97% full' },
    startsAt: '2026-03-01T09:15:00.123Z',
    endsAt: '0001-01-01T00:00:00Z',
    generatorURL: 'http://prometheus.example/graph',
    fingerprint: hash('sha256', JSON.stringify(all)).slice(0, 16),
    ...changes,
  };
}

export function resolved(alert: object) {
  return { ...alert, status: 'resolved', endsAt: '2026-03-01T09:45:00Z' };
}

export function aGroup(...alerts: unknown[]) {
  return { version: '4', receiver: 'aic', status: 'firing', truncatedAlerts: 0, commonLabels: {}, alerts };
}

/** A PagerDuty v3 event, written from its docs. */
export function aPagerDutyEvent(event_type: string, data: object = {}, occurred_at = '2026-03-01T09:15:01.000Z') {
  return {
    event: {
      id: '01DEN1HNLBC1VITK192ETJ5MPJ',
      event_type,
      resource_type: 'incident',
      occurred_at,
      agent: null,
      data: {
        id: 'Q2ABCDE',
        type: 'incident',
        html_url: 'https://pagerduty.example/incidents/Q2ABCDE',
        created_at: '2026-03-01T09:15:00Z',
        title: 'Checkout is slow',
        service: { id: 'PSVC123', summary: 'checkout' },
        priority: null,
        urgency: 'high',
        ...data,
      },
    },
  };
}
