/** `DiskFull on web-1`, unless the name says so already. */
export function withHost(name: string, host: string | undefined): string {
  return host === undefined || name.includes(host) ? name : `${name} on ${host}`;
}
