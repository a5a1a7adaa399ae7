import type { DescriptorFacts, ProbeSource } from '@aic/plugin-sdk';

export const macDescriptors: ProbeSource<DescriptorFacts> = {
  platform: 'darwin',
  programs: ['sysctl'],
  async collect(context) {
    const stdout = await context.run(['sysctl', '-n', 'kern.num_files', 'kern.maxfiles']);
    const [open = 0, limit = 0] = stdout.split('\n').map(Number);
    context.missed("macOS does not show each process's limit");
    return { open, limit, processes: [] };
  },
};
