/** One measured ratio or rate, and the bound that it should meet. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
  /** The raw measurements behind the value. */
  detail?: string;
}

/** What each `NAME.bench.ts` exports. */
export interface Benchmark {
  measure(): Promise<Figure[]>;
}
