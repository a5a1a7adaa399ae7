import type { EventSubscriber } from '@aic/plugin-sdk';

export function subscribers(): EventSubscriber[] {
  return [
    {
      id: 'rca.open',
      event: 'incident.proposed',
      async handle(proposal, host) {
        const { acceptProposal } = await import('../incident/faults.ts');
        return { incidentId: await acceptProposal(host, proposal) };
      },
    },
    {
      id: 'rca.recover',
      event: 'fault.ended',
      async handle(fault, host) {
        const incidentId = await (await import('../incident/faults.ts')).endFault(host, fault);
        return incidentId === undefined ? undefined : { incidentId };
      },
    },
    {
      id: 'rca.keep',
      event: 'evidence.offered',
      async handle(offer, host) {
        const { currentIncident } = await import('../chat/current-incident.ts');
        const { addEvidence, keptForm } = await import('../incident/add-evidence.ts');
        const meta = currentIncident(host, offer.chat, offer.incident);
        return { incidentId: meta.id, evidenceId: (await addEvidence(host, meta, keptForm(offer))).id };
      },
    },
  ];
}
