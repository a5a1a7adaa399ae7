declare module 'node-pty/lib/utils.js' {
  interface Binding {
    fork(
      file: string,
      args: string[],
      env: string[],
      cwd: string,
      columns: number,
      rows: number,
      uid: number,
      gid: number,
      utf8: boolean,
      macHelper: string,
      onExit: (code: number, signal: number) => void,
    ): { fd: number; pid: number; pty: string };
    resize(master: number, columns: number, rows: number, pixelWidth: number, pixelHeight: number): void;
    /** The name of the foreground process. */
    process(master: number, device: string): string | undefined;
  }

  /** `dir` is relative to node-pty's `lib`. */
  export function loadNativeModule(name: 'pty'): { dir: string; module: Binding };
}
