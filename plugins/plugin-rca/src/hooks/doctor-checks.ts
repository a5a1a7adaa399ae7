import type { DoctorCheck } from '@aic/plugin-sdk';

export function doctorChecks(): DoctorCheck[] {
  return [
    {
      id: 'incidents',
      name: 'Incidents',
      run: async (host) => (await import('../store/check-incidents.ts')).checkIncidents(host),
    },
  ];
}
