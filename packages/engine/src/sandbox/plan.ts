/** Ports that may be connected to. An empty list means that no such socket can be made. */
export type Ports = 'any' | number[];

/**
 * What one command may do, in terms that both Landlock and Seatbelt can enforce. The host is readable, but for `/dev`
 * and what is masked; all else is denied unless it is granted here. Paths are absolute and hold no symlink.
 */
export interface Plan {
  /** Never read, whatever is granted. */
  masked: string[];
  /** Never changed, nor reached as a socket, whatever is granted. Masked paths are not either. */
  readOnly: string[];
  /** Readable although they are below `/dev`. */
  readable: string[];
  writable: string[];
  /** Unix sockets, or folders of them. */
  sockets: string[];
  tcp: Ports;
  udp: Ports;
}

/** The devices that every command may open. */
export const DEVICES = { readable: ['/dev/zero', '/dev/random', '/dev/urandom'], writable: ['/dev/null'] };

export function allowsSome(ports: Ports): boolean {
  return ports === 'any' || ports.length > 0;
}

/** What no grant can make writable. */
export function guardedPaths({ masked, readOnly }: Plan): string[] {
  return [...masked, ...readOnly];
}
