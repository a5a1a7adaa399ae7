import type { ContributionHook } from '@aic/plugin-sdk';

export const coreDoctorChecks: ContributionHook<'doctorChecks'> = () => [];
